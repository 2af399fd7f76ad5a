#include "world/tiles/tile.hpp"

#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

template <class T>
void drop_if_all(Grid<T>& image, const T& value) {
    // All are equal if each is the same as the next, which memcmp finds many times faster than a loop.
    const std::span<const T> all = image.values();
    if (all.empty() || (all[0] == value && std::memcmp(all.data(), all.data() + 1, all.size_bytes() - sizeof(T)) == 0))
        image = {};
}

}  // namespace

const Splat& splat_of(const Tile& tile, size_t index) {
    static const Splat absent;
    return index < tile.splats.size() ? tile.splats[index] : absent;
}

void drop_default_images(Tile& tile) {
    drop_if_all(tile.reserved, default_reserved);
    for (Splat& splat : tile.splats) drop_if_all(splat, Rgba{});
    while (!tile.splats.empty() && tile.splats.back().empty()) tile.splats.pop_back();
    drop_if_all(tile.water, uint16_t{});
    drop_if_all(tile.objects, Rgba{});
    drop_if_all(tile.cover, no_cover);
}

}  // namespace fellwalk
