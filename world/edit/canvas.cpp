#include "world/edit/canvas.hpp"

#include <bit>
#include <utility>

#include "world/edit/carry_up.hpp"
#include "world/edit/cover_summary.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

constexpr int tile_shift = std::countr_zero(unsigned(tile_cells));

// Keeps a far edge that lies on a cell's border, to within rounding, from bringing in the cell beyond it.
constexpr double border_slack_cells = 1e-6;

}  // namespace

SampleRect Canvas::samples_over(const Area& area) const {
    const SampleRect tiles = shape_.tiles_over(shape_.extent(), 0);
    const auto index = [&](double m) { return std::clamp(m / shape_.spacing_m, -1e9, 1e9); };
    return SampleRect{int(std::floor(index(area.west_m))), int(std::floor(index(area.north_m))),
                      int(std::ceil(index(area.east_m))), int(std::ceil(index(area.south_m)))}
        .overlap({tiles.west * tile_cells, tiles.north * tile_cells, (tiles.east + 1) * tile_cells,
                  (tiles.south + 1) * tile_cells});
}

SampleRect Canvas::cells_over(const Area& area) const {
    const Area all = shape_.extent();
    const auto cell = [&](double m, double first_m, double last_m) {
        const double last = last_m / shape_.spacing_m - border_slack_cells;
        return int(std::floor(std::clamp(m / shape_.spacing_m, first_m / shape_.spacing_m, last)));
    };
    return {cell(area.west_m, all.west_m, all.east_m), cell(area.north_m, all.north_m, all.south_m),
            cell(area.east_m, all.west_m, all.east_m), cell(area.south_m, all.north_m, all.south_m)};
}

SampleRect Canvas::tiles_holding(const SampleRect& rect, int level) const {
    // A sample on a border is held by the tiles on both sides.
    return SampleRect{(rect.west - 1) >> tile_shift, (rect.north - 1) >> tile_shift, rect.east >> tile_shift,
                      rect.south >> tile_shift}
        .overlap(shape_.tiles_over(shape_.extent(), level));
}

Result<> Canvas::prepare(const SampleRect& rect, int level) {
    const SampleRect indices = tiles_holding(rect, level);
    Result<> status;
    for_each_sample(indices.count() <= max_tiles_per_step ? indices : SampleRect{}, [&](int x, int z) {
        if (status && tiles_.size() <= max_tiles_per_step) status = load({level, x, z});
    });
    if (std::max(indices.count(), tiles_.size()) > max_tiles_per_step) {
        return fail("one step may touch {} tiles of {:.0f} m, and this touches more", max_tiles_per_step,
                    shape_.tile_m(0));
    }
    return status;
}

Result<> Canvas::load(TileKey key) {
    if (tiles_.contains(key)) return {};
    return loader_(key).map([&](const TilePtr& tile) { tiles_[key] = {tile, *tile}; });
}

Result<> Canvas::load(const SampleRect& rect, int level) {
    Result<> status;
    for_each_sample(tiles_holding(rect, level), [&](int x, int z) {
        if (status) status = load({level, x, z});
    });
    return status;
}

template <class T, class ImageOf>
Grid<T> Canvas::read(int level, const SampleRect& rect, T blank, ImageOf&& image_of) const {
    Grid<T> values(rect, blank);
    for_each_sample(tiles_holding(rect, level), [&](int x, int z) {
        values.paste(image_of(tiles_.at({level, x, z}).after));
    });
    return values;
}

template <class T, class ImageOf>
void Canvas::write(int level, const Grid<T>& values, T blank, ImageOf&& image_of) {
    for_each_sample(tiles_holding(values.rect(), level), [&](int x, int z) {
        Tile& tile = tiles_.at({level, x, z}).after;
        Grid<T>& image = image_of(tile);
        if (image.empty()) {
            const SampleRect shared = values.rect().overlap(tile.key.samples());
            if (values.cropped(shared) == Grid<T>(shared, blank)) return;
            image = Grid<T>(tile.key.samples(), blank);
        }
        image.paste(values);
    });
}

Heights Canvas::heights(const SampleRect& rect) const {
    return read(0, rect, uint16_t{}, std::mem_fn(&Tile::heights));
}

Heights Canvas::water(const SampleRect& rect) const {
    return read(0, rect, uint16_t{}, std::mem_fn(&Tile::water));
}

Splat Canvas::splat(size_t index, const SampleRect& rect) const {
    return read(0, rect, Rgba{}, [&](const Tile& tile) -> const Splat& { return splat_of(tile, index); });
}

Grid<Rgba> Canvas::objects(const SampleRect& cells) const {
    return read(0, cells, Rgba{}, std::mem_fn(&Tile::objects));
}

bool Canvas::has_splat(size_t index, const SampleRect& rect) const {
    bool found = false;
    for_each_sample(tiles_holding(rect, 0), [&](int x, int z) {
        found = found || !splat_of(tiles_.at({0, x, z}).after, index).empty();
    });
    return found;
}

void Canvas::set_heights(const Heights& heights) {
    write(0, heights, uint16_t{}, std::mem_fn(&Tile::heights));
}

void Canvas::set_reserved(const Grid<uint16_t>& reserved) {
    write(0, reserved, default_reserved, std::mem_fn(&Tile::reserved));
}

void Canvas::set_water(const Heights& water) {
    write(0, water, uint16_t{}, std::mem_fn(&Tile::water));
}

void Canvas::set_splat(size_t index, const Splat& splat) {
    write(0, splat, Rgba{}, [&](Tile& tile) -> Splat& {
        tile.splats.resize(std::max(tile.splats.size(), index + 1));
        return tile.splats[index];
    });
}

void Canvas::set_objects(const Grid<Rgba>& objects) {
    for_each_sample(tiles_holding(objects.rect(), 0), [&](int tile_x, int tile_z) {
        Tile& tile = tiles_.at({0, tile_x, tile_z}).after;
        SampleRect replaced;  // Turning an object leaves the cover alone.
        for_each_sample(objects.rect().overlap(cells_of(tile.key)), [&](int x, int z) {
            if (tile.objects.empty()) tile.objects = Grid<Rgba>(cells_of(tile.key));
            const Rgba old = std::exchange(tile.objects(x, z), objects(x, z));
            if (Placement::of(old).id != Placement::of(objects(x, z)).id) replaced = replaced.united({x, z, x, z});
        });
        if (!replaced.empty()) recount_cover(replaced);
    });
}

void Canvas::set_cover(int level, const Grid<Rgba>& cover) {
    write(level, cover, no_cover, std::mem_fn(&Tile::cover));
    outdate_cover_above(level, cover.rect());
}

void Canvas::recount_cover(const SampleRect& cells) {
    outdate_cover_above(0, cells);
}

void Canvas::outdate_cover_above(int level, const SampleRect& rect) {
    if (level == shape_.top_level()) return;
    const SampleRect samples = cover_affected_by(level, rect);
    for_each_sample(tiles_holding(samples, level + 1), [&](int x, int z) {
        const TileKey key{level + 1, x, z};
        stale_cover_[key] = stale_cover_[key].united(samples.overlap(key.samples()));
    });
}

Result<> Canvas::update_cover() {
    // A parent sorts after its children, so it is reached once they are all up to date.
    for (const auto& [key, samples] : stale_cover_) {
        const int level = key.level;
        const SampleRect sources = cover_sources(level, samples);
        if (Result<> loaded = first_failure({load(sources, level - 1), load(samples, level)}); !loaded) return loaded;
        const Grid<Rgba> below =
            level == 1 ? objects(sources) : read(level - 1, sources, no_cover, std::mem_fn(&Tile::cover));
        set_cover(level, summarise_cover(level, samples, below, outdoors_));
    }
    return {};
}

uint16_t Canvas::to_step(double step) {
    const double nearest = std::round(step), held = std::clamp(nearest, 0.0, double(max_step));
    samples_clamped_ += held != nearest ? 1 : 0;
    return uint16_t(held);
}

Result<std::vector<ChangedTile>> Canvas::finish() && {
    if (const Result<> updated = update_cover(); !updated) return fail(updated);
    std::vector<ChangedTile> changed;
    for (auto& [key, tile] : tiles_) {  // Children first, as above.
        drop_default_images(tile.after);
        if (tile.after == *tile.before) continue;
        if (key.level < shape_.top_level()) {
            if (const Result<> loaded = load(key.parent()); !loaded) return fail(loaded);
            carry_up(*tile.before, tile.after, tiles_.at(key.parent()).after);
        }
        changed.push_back(std::move(tile));
    }
    return changed;
}

}  // namespace fellwalk
