#include "world/edit/canvas.hpp"

#include <bit>

#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr int tile_shift = std::countr_zero(unsigned(tile_cells));

Splat& splat_to_write(Tile& tile, size_t index) {
    tile.splats.resize(std::max(tile.splats.size(), index + 1));
    return tile.splats[index];
}

// Copies into `coarse` each even sample that changed from `before` to `after`. The rest keep their own values,
// since coarse splat weights are not samples of the fine ones.
template <class T>
void carry_up(TileKey child, const Grid<T>& before, const Grid<T>& after, T blank, Grid<T>& coarse) {
    if (before == after) return;
    if (coarse.empty()) coarse = Grid<T>(child.parent().samples(), blank);
    for_each_sample(child.samples_in_parent(), [&](int x, int z) {
        const T now = after.empty() ? blank : after(2 * x, 2 * z);
        if (now != (before.empty() ? blank : before(2 * x, 2 * z))) coarse(x, z) = now;
    });
}

void carry_up(const ChangedTile& child, Tile& parent) {
    const Tile &before = *child.before, &after = child.after;
    carry_up(after.key, before.heights, after.heights, uint16_t{}, parent.heights);
    carry_up(after.key, before.reserved, after.reserved, default_reserved, parent.reserved);
    for (size_t index = 0; index < std::max(before.splats.size(), after.splats.size()); ++index) {
        carry_up(after.key, splat_of(before, index), splat_of(after, index), Rgba{}, splat_to_write(parent, index));
    }
    // The estimate for generated land stands, unless the edit made the land rougher.
    const uint16_t error = parent_stop_error(after);
    uint16_t& stated = parent.stop_errors[after.key.quadrant()];
    if (error > parent_stop_error(before)) stated = std::max(stated, error);
}

}  // namespace

SampleRect Canvas::samples_over(const Area& area) const {
    const SampleRect tiles = shape_.tiles_over(shape_.extent(), 0);
    const auto index = [&](double m) { return std::clamp(m / shape_.spacing_m, -1e9, 1e9); };
    return SampleRect{int(std::floor(index(area.west_m))), int(std::floor(index(area.north_m))),
                      int(std::ceil(index(area.east_m))), int(std::ceil(index(area.south_m)))}
        .overlap({tiles.west * tile_cells, tiles.north * tile_cells, (tiles.east + 1) * tile_cells,
                  (tiles.south + 1) * tile_cells});
}

SampleRect Canvas::tiles_holding(const SampleRect& rect) const {
    // A sample on a border is held by the tiles on both sides.
    return SampleRect{(rect.west - 1) >> tile_shift, (rect.north - 1) >> tile_shift, rect.east >> tile_shift,
                      rect.south >> tile_shift}
        .overlap(shape_.tiles_over(shape_.extent(), 0));
}

Result<> Canvas::prepare(const SampleRect& rect) {
    const SampleRect indices = tiles_holding(rect);
    Result<> status;
    for_each_sample(indices.count() <= max_tiles_per_step ? indices : SampleRect{}, [&](int x, int z) {
        if (status && tiles_.size() <= max_tiles_per_step) status = load({0, x, z});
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

template <class T, class ImageOf>
Grid<T> Canvas::read(const SampleRect& rect, T blank, ImageOf&& image_of) const {
    Grid<T> values(rect, blank);
    for_each_sample(tiles_holding(rect), [&](int x, int z) { values.paste(image_of(tiles_.at({0, x, z}).after)); });
    return values;
}

template <class T, class ImageOf>
void Canvas::write(const Grid<T>& values, T blank, ImageOf&& image_of) {
    for_each_sample(tiles_holding(values.rect()), [&](int x, int z) {
        Tile& tile = tiles_.at({0, x, z}).after;
        Grid<T>& image = image_of(tile);
        if (image.empty()) image = Grid<T>(tile.key.samples(), blank);
        image.paste(values);
    });
}

Heights Canvas::heights(const SampleRect& rect) const {
    return read(rect, uint16_t{}, std::mem_fn(&Tile::heights));
}

Grid<uint16_t> Canvas::reserved(const SampleRect& rect) const {
    return read(rect, default_reserved, std::mem_fn(&Tile::reserved));
}

Splat Canvas::splat(size_t index, const SampleRect& rect) const {
    return read(rect, Rgba{}, [&](const Tile& tile) -> const Splat& { return splat_of(tile, index); });
}

void Canvas::set_heights(const Heights& heights) {
    write(heights, uint16_t{}, std::mem_fn(&Tile::heights));
}

void Canvas::set_reserved(const Grid<uint16_t>& reserved) {
    write(reserved, default_reserved, std::mem_fn(&Tile::reserved));
}

void Canvas::set_splat(size_t index, const Splat& splat) {
    write(splat, Rgba{}, [&](Tile& tile) -> Splat& { return splat_to_write(tile, index); });
}

uint16_t Canvas::to_step(double step) {
    const double nearest = std::round(step), held = std::clamp(nearest, 0.0, double(max_step));
    samples_clamped_ += held != nearest ? 1 : 0;
    return uint16_t(held);
}

Result<std::vector<ChangedTile>> Canvas::finish() && {
    std::vector<ChangedTile> changed;
    // A parent sorts after its children, so it is reached once they have all been carried up into it.
    for (auto& [key, tile] : tiles_) {
        drop_default_images(tile.after);
        if (tile.after == *tile.before) continue;
        if (key.level < shape_.top_level()) {
            if (const Result<> loaded = load(key.parent()); !loaded) return fail(loaded);
            carry_up(tile, tiles_.at(key.parent()).after);
        }
        changed.push_back(std::move(tile));
    }
    return changed;
}

}  // namespace fellwalk
