#include "world/edit/carry_up.hpp"

#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

// One image, before and after, and the parent's. An empty one is all `blank`.
template <class T>
struct Carried {
    const Grid<T>& before;
    const Grid<T>& after;
    Grid<T>& coarse;
    T blank;

    T at(const Grid<T>& fine, int x, int z) const { return fine.empty() ? blank : fine(2 * x, 2 * z); }
};

// The images make one value between them, so a sample that changed in any is copied from all.
template <class T>
void carry_together(TileKey child, const std::vector<Carried<T>>& images) {
    if (std::ranges::all_of(images, [](const Carried<T>& image) { return image.before == image.after; })) return;
    Grid<uint8_t> changed(child.samples_in_parent());
    for (const Carried<T>& image : images) {
        if (image.before == image.after) continue;
        for_each_sample(changed.rect(), [&](int x, int z) {
            if (image.at(image.before, x, z) != image.at(image.after, x, z)) changed(x, z) = 1;
        });
    }
    for (const Carried<T>& image : images) {
        if (image.coarse.empty() && image.after.empty()) continue;
        if (image.coarse.empty()) image.coarse = Grid<T>(child.parent().samples(), image.blank);
        for_each_sample(changed.rect(), [&](int x, int z) {
            if (changed(x, z) != 0) image.coarse(x, z) = image.at(image.after, x, z);
        });
    }
}

}  // namespace

void carry_up(const Tile& before, const Tile& after, Tile& parent) {
    carry_together<uint16_t>(after.key, {{before.heights, after.heights, parent.heights, 0}});
    carry_together<uint16_t>(after.key, {{before.reserved, after.reserved, parent.reserved, default_reserved}});
    carry_together<uint16_t>(after.key, {{before.water, after.water, parent.water, 0}});

    parent.splats.resize(std::max({before.splats.size(), after.splats.size(), parent.splats.size()}));
    std::vector<Carried<Rgba>> splats;
    splats.reserve(parent.splats.size());
    for (size_t index = 0; index < parent.splats.size(); ++index)
        splats.push_back({splat_of(before, index), splat_of(after, index), parent.splats[index], {}});
    carry_together(after.key, splats);

    // The estimate for generated land stands, unless the edit made the land rougher.
    if (before.heights == after.heights && before.stop_errors == after.stop_errors) return;
    const uint16_t error = parent_stop_error(after);
    uint16_t& stated = parent.stop_errors[after.key.quadrant()];
    if (error > parent_stop_error(before)) stated = std::max(stated, error);
}

}  // namespace fellwalk
