// Chooses what to draw: which patches, how finely, and which of their pages to bake. It makes no GL call.
#pragma once

#include <map>

#include "renderer/frame.hpp"
#include "renderer/select/patch.hpp"

namespace fellwalk {

struct PatchDraw {
    TileKey patch;
    float rung;           // Its whole part chooses the mesh, and its fraction morphs that toward the next.
    float fade;           // Below 1, the parent's page still shows through.
    float skirt_radians;  // How deep a gap to a nearer patch can look from the eye.
    
};

struct Selection {
    std::vector<TileKey> pages_to_drop;  // These go first: a page may be dropped and baked anew in one frame.
    std::vector<TileKey> pages_to_bake;
    std::vector<PatchDraw> draws;  // Front to back.
};

struct PatchNode {
    TileKey key;
    PatchRelief relief;
    uint64_t tile_revision = 0;    // Of the tile that `relief` was measured on.
    uint64_t page_revision = 0;    // Of the newest tile in the page; 0 before it is baked.
    uint64_t checked_revision = 0;  // Of the pyramid, when the page was last found current.
    double seen_s = 0;
    float openness = 0;  // From 0 to 1, as the children take over.
    std::vector<PatchNode> children;
};

class PatchTree {
public:
    Selection select(const TilePyramid& tiles, const Frame& frame, const RenderSettings& settings);

    int page_count() const { return page_count_; }

private:
    friend class Selector;

    std::map<TileKey, PatchNode> roots_;
    double clock_s_ = 0;
    int page_count_ = 0;
};

}  // namespace fellwalk
