// Decides which pages to bake again, within a frame's budget. A change to a page's own samples comes first. Its light
// may lag behind, so that moving shadows never hold up the land itself.
#pragma once

#include <vector>

#include "renderer/prepare/gather.hpp"
#include "renderer/stage.hpp"

namespace fellwalk {

struct PageState {
    SamplesVersion samples;         // What the page was baked from,
    SamplesVersion surroundings;    // what shaded it,
    double hour = 0;                // when,
    bool is_for_diver = false;      // and whether its water was seen from within.
    uint64_t checked_revision = 0;  // Of the pyramid, when its samples were last found current.
    double rebaked_s = -1;

    SamplesVersion seen_surroundings;  // At the last look.
    uint64_t seen_revision = 0;
    double seen_s = 0, changed_s = 0;
};

class PageUpkeep {
public:
    PageUpkeep(const Stage& stage, double clock_s, std::vector<TileKey>& to_bake)
        : stage_(stage), clock_s_(clock_s), to_bake_(to_bake) {}

    bool can_bake(size_t pages) const {
        return stage_.frame.settle || to_bake_.size() + pages <= size_t(stage_.settings.pages_per_frame);
    }

    // Whatever the budget.
    void bake(TileKey patch, PageState& page);
    // For a page that is drawn. It must stay where it is until `relight`.
    void refresh(TileKey patch, PageState& page);
    // Spends some of what is left of the budget on the pages whose light is oldest.
    void relight();

private:
    void look_around(TileKey patch, PageState& page) const;
    double hours_behind(const PageState& page) const;
    bool needs_relighting(const PageState& page) const;

    const Stage& stage_;
    double clock_s_;
    std::vector<TileKey>& to_bake_;
    std::vector<std::pair<TileKey, PageState*>> to_relight_;
};

}  // namespace fellwalk
