// Chooses what to draw: which patches, how finely, and which of their pages to bake. It makes no GL call.
#pragma once

#include <map>
#include <unordered_map>

#include "renderer/prepare/page_source.hpp"
#include "renderer/select/page_upkeep.hpp"
#include "renderer/stage.hpp"

namespace fellwalk {

struct PatchDraw {
    TileKey patch;
    uint64_t revision;  // Of the samples under it.
    float distance_m;
    float rung;           // Its whole part chooses the mesh, and its fraction morphs that toward the next.
    float fade;           // Below 1, the parent's page still shows through.
    float skirt_radians;  // How deep a gap to a nearer patch can look from the eye.
};

struct Selection {
    std::vector<TileKey> pages_to_drop;  // These go first: a page may be dropped and baked anew in one frame.
    std::vector<TileKey> pages_to_bake;
    std::vector<PatchDraw> draws;  // Front to back.

    // Patches that nearer land does not hide, up to the height of the tallest object. A leaf maps to true.
    std::unordered_map<TileKey, bool> unhidden;
    bool may_show_objects_on(TileKey patch) const;
};

struct PatchNode {
    TileKey key;
    PatchRelief relief;
    uint64_t tile_revision = 0;     // Of its tile, when `relief` was last found current.
    uint64_t samples_revision = 0;  // Of the samples that `relief` was measured on.
    PageState page;
    double seen_s = 0;
    float openness = 0;  // From 0 to 1, as the children take over.
    std::vector<PatchNode> children;
};

// The patches that have pages. It lasts from frame to frame, so that detail fades in and out.
struct PatchTree {
    std::map<TileKey, PatchNode> roots;
    double clock_s = 0;
    WorldPos eye;
    double speed_m_per_s = 0;  // The eye's, smoothed.
    int page_count = 0;
};

// Each is baked again when it is next drawn.
void mark_pages_stale(PatchTree& tree);

Selection select_patches(PatchTree& tree, const Stage& stage);

}  // namespace fellwalk
