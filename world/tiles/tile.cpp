#include "world/tiles/tile.hpp"

namespace fellwalk {
namespace {

template <class T>
void drop_if_all(Grid<T>& image, const T& value) {
    if (std::ranges::all_of(image.values(), [&](const T& pixel) { return pixel == value; })) image = {};
}

}  // namespace

void drop_default_images(Tile& tile) {
    drop_if_all(tile.reserved, default_reserved);
    for (Splat& splat : tile.splats) drop_if_all(splat, Rgba{});
    while (!tile.splats.empty() && tile.splats.back().empty()) tile.splats.pop_back();
}

}  // namespace fellwalk
