// Keeps the ground blended and lit in pages, so that a pixel on screen costs one fetch however many materials and
// shadows lie under it.
#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "renderer/passes/page_baker.hpp"

namespace fellwalk {

struct Page {
    Texture texture;
    Framebuffer target;
    PageWater water;
};

class PageCache {
public:
    explicit PageCache(PageBaker baker) : baker_(std::move(baker)) {}

    // Leaves another framebuffer and viewport in force.
    void bake(std::span<const TileKey> patches, const Stage& stage, const Pictures& pictures, Silhouettes& silhouettes);
    void drop(TileKey patch);

    const Page& page(TileKey patch) const { return pages_.at(patch); }

private:
    Page& page_for(TileKey patch);

    PageBaker baker_;
    std::unordered_map<TileKey, Page> pages_;
    std::array<std::vector<Page>, 2> spare_pages_;  // By page_shrink.
};

// The offset and scale that take cells of `tile` to the coordinates of the page of `patch`.
glm::vec3 cells_to_page(TileKey tile, TileKey patch);

}  // namespace fellwalk
