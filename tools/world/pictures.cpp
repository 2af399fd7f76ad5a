#include "tools/world/pictures.hpp"

#include "world/base/files.hpp"
#include "world/base/text.hpp"
#include "world/sources/preview.hpp"
#include "world/tiles/relief_map.hpp"

namespace fellwalk {
namespace {

constexpr double default_map_reach_m = 8'192;
constexpr double max_map_tiles = 17'000;
constexpr double max_preview_m = 600'000;  // About a hundred landmasses.

double pixel_m_of(const Area& area, int size_px) {
    return std::max(area.east_m - area.west_m, area.south_m - area.north_m) / size_px;
}

// The part of the world to draw.
Result<Area> plan_map(const WorldInfo& world, const std::filesystem::path& file, const std::optional<Area>& area,
                      int size_px) {
    if (lower_case(file.extension().string()) != ".png") return fail("{}: the name must end in .png", file.string());
    return area_or_default(world, area, default_map_reach_m).and_then([&](const Area& inside) {
        const size_t tiles =
            world.shape.tiles_over(inside, level_for_pixels(world.shape, pixel_m_of(inside, size_px))).count();
        return check_range("the number of tiles in the area", double(tiles), 1, max_map_tiles, "").map([&] {
            return inside;
        });
    });
}

Result<> write_map(const std::filesystem::path& file, const Image& map, const Area& area, int size_px) {
    return write_file(file, encode_png(map, Alpha::dropped)).map([&] {
        fmt::print("Wrote {}: {} x {} pixels of {:.4g} m, from {}\n", file.string(), map.rect().width(),
                   map.rect().depth(), pixel_m_of(area, size_px), describe(area));
    });
}

}  // namespace

Result<> draw_map(WorldAccess& world, const std::filesystem::path& file, const std::optional<Area>& area, int size_px) {
    const WorldShape& shape = world.info().shape;
    const Result<Area> inside = plan_map(world.info(), file, area, size_px);
    if (!inside) return fail(inside);
    const double pixel_m = pixel_m_of(*inside, size_px);
    const int level = level_for_pixels(shape, pixel_m);

    TilePyramid tiles(shape);
    const Result<> read = world.read_tiles(tiles_over(shape, *inside, level), [&](const Tile& tile) {
        tiles.insert(std::make_shared<const Tile>(tile));
        return Result<>{};
    });
    if (!read) return read;
    return write_map(file, draw_relief(tiles, *inside, pixel_m, world.outdoors()), *inside, size_px);
}

Result<> draw_map(const GeneratorChoice& choice, const std::filesystem::path& file, const std::optional<Area>& area,
                  int size_px) {
    const Result<Generator> generator = make_generator(choice);
    if (!generator) return fail(generator);
    const Source& source = *generator->source;
    const Result<Area> inside =
        plan_map({.shape = source.shape()}, file, area.value_or(preview_area(source.shape())), size_px);
    if (!inside) return fail(inside);
    return check_range("the width of a preview", pixel_m_of(*inside, 1), 0, max_preview_m).and_then([&] {
        return write_map(file, draw_preview(source, *inside, size_px), *inside, size_px);
    });
}

}  // namespace fellwalk
