// The ways to change land. The tool and the client's editor send these same values, and the server applies them.
#pragma once

#include "world/base/serialize.hpp"
#include "world/tiles/tile_images.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

constexpr int max_brush_radius_samples = 2'048;
constexpr int max_stamp_side = 4'097;
constexpr size_t max_road_points = 10'000;
constexpr size_t max_edits_per_step = 100'000;

enum class BrushKind { raise, lower, smooth, flatten, noise, paint };
constexpr std::array<const char*, 6> brush_names{"raise", "lower", "smooth", "flatten", "noise", "paint"};

// A round brush. It has its full effect at the centre, and none at the rim.
struct Brush {
    BrushKind kind = BrushKind::raise;
    GroundPos at;
    double radius_m = 0;
    double by_m = 0;             // Raise, lower and noise.
    double strength = 1;         // Smooth, flatten and paint: from 0 to 1.
    std::optional<double> to_m;  // Flatten. The default is the height at the centre.
    int material = 0;            // Paint.
    uint32_t seed = 0;           // Noise.
};

// A grey picture, north up, added to the land: black adds nothing and white adds `by_m`.
struct Stamp {
    GroundPos at;
    double radius_m = 0;  // Half of the picture's longer side.
    double by_m = 0;
    Grid<uint16_t> picture;
};

// Level across its width, cut and filled so that it is never steeper than `max_grade` along its length.
struct Road {
    std::vector<GroundPos> points;
    double width_m = 6;
    double max_grade = 0.12;
    int material = 1;
};

// One image of one tile, as an image editor saved it. Only the pixels that differ from the world's count.
struct ImageEdit {
    TileKey key;
    int image = height_image;
    std::vector<std::pair<uint16_t, Rgba>> pixels;  // Each with its place, counted along the image's rows.
};

using Edit = std::variant<Brush, Stamp, Road, ImageEdit>;

// Fails with the name of the value that is wrong.
Result<> check_edit(const Edit& edit, const WorldShape& shape);

// A material's number, from its name or its number as text.
Result<int> material_named(std::string_view name);

// For the log: "raise at 10,20, radius 16 m, by 2 m".
std::string describe(std::span<const Edit> edits);

// On the wire a number need only be finite. check_edit then says what is wrong with it.
template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, double& number) {
    return stream.real(number, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Brush& brush) {
    return stream.choice(brush.kind, BrushKind::paint) && serialize(stream, brush.at) &&
           serialize(stream, brush.radius_m) && serialize(stream, brush.by_m) && serialize(stream, brush.strength) &&
           stream.optional(brush.to_m) && stream.integer(brush.material) && stream.integer(brush.seed);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Stamp& stamp) {
    int width = stamp.picture.rect().width(), depth = stamp.picture.rect().depth();
    if (!stream.integer(width, 1, max_stamp_side) || !stream.integer(depth, 1, max_stamp_side)) return false;
    if constexpr (Stream::reads) {
        if (size_t(width) * size_t(depth) > stream.bytes_left()) return false;
        stamp.picture = Grid<uint16_t>(SampleRect::of_size(width, depth));
    }
    return serialize(stream, stamp.at) && serialize(stream, stamp.radius_m) && serialize(stream, stamp.by_m) &&
           std::ranges::all_of(stamp.picture.values(), [&](uint16_t& grey) { return stream.integer(grey); });
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Road& road) {
    return stream.list(road.points, max_road_points) && serialize(stream, road.width_m) &&
           serialize(stream, road.max_grade) && stream.integer(road.material);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, std::pair<uint16_t, Rgba>& pixel) {
    return stream.integer(pixel.first, 0, tile_samples * tile_samples - 1) && stream.raw(pixel.second);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ImageEdit& edit) {
    return serialize(stream, edit.key) && stream.integer(edit.image, 0, max_splat_images) &&
           stream.list(edit.pixels, tile_samples * tile_samples);
}

}  // namespace fellwalk
