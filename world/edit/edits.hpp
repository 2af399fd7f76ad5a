// The ways to change land. The tool and the client's editor send these same values, and the server applies them.
#pragma once

#include "world/base/serialize.hpp"
#include "world/edit/object_edits.hpp"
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
    Label material = 0;          // Paint.
    uint32_t seed = 0;           // Noise.
};

// A grey picture, north up, added to the land: black adds nothing and white adds `by_m`.
struct Stamp {
    GroundPos at;
    double radius_m = 0;  // Half of the picture's longer side.
    double by_m = 0;
    Grid<uint16_t> picture;
};

// Level across its width, cut and filled so that it is never steeper than `max_grade` along its length. It clears
// the objects in its way.
struct Road {
    std::vector<GroundPos> points;
    double width_m = 6;
    double max_grade = 0.12;
    Label material = "earth";
};

// One image of one tile, as an image editor saved it. Only the pixels that differ from the world's count.
struct ImageEdit {
    TileKey key;
    int image = height_image;
    std::vector<std::pair<uint16_t, Rgba>> pixels;  // Each with its place, counted along the image's rows.
};

using Edit = std::variant<Brush, Stamp, Road, ImageEdit, PlaceObject, TurnObject, ScatterObjects, RemoveObjects>;

// Fails with the name of the value that is wrong.
Result<> check_edit(const Edit& edit, const WorldShape& shape);

// The same, and that the world has the material or the kind of object that it names.
Result<> check_edit(const Edit& edit, const WorldShape& shape, const Outdoors& outdoors);

// For the log: "raise at 10,20, radius 16 m, by 2 m".
std::string describe(std::span<const Edit> edits);

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Brush& brush) {
    return stream.choice(brush.kind, BrushKind::paint) && serialize(stream, brush.at) &&
           serialize(stream, brush.radius_m) && serialize(stream, brush.by_m) && serialize(stream, brush.strength) &&
           stream.optional(brush.to_m) && serialize(stream, brush.material) && stream.integer(brush.seed);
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
           serialize(stream, road.max_grade) && serialize(stream, road.material);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, std::pair<uint16_t, Rgba>& pixel) {
    return stream.integer(pixel.first, 0, tile_samples * tile_samples - 1) && stream.raw(pixel.second);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ImageEdit& edit) {
    return serialize(stream, edit.key) && stream.integer(edit.image, 0, last_image) &&
           stream.list(edit.pixels, tile_samples * tile_samples);
}

}  // namespace fellwalk
