#include "renderer/select/page_upkeep.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer/prepare/page_light.hpp"
#include "renderer/prepare/page_source.hpp"

namespace fellwalk {
namespace {

// A change reaches a page at once. Under a brush that keeps moving, the shape follows every dab, and the light this
// often.
constexpr double rebake_interval_s = 0.25;
// Shadows follow the land around once that has been still for this long.
constexpr double look_interval_s = 0.4;

constexpr double stale_hours = 1.0 / 120, jump_hours = 0.5;

}  // namespace

void PageUpkeep::bake(TileKey patch, PageState& page) {
    page.seen_revision = 0;
    look_around(patch, page);
    page.samples = page_version(patch, stage_.tiles);
    page.surroundings = page.seen_surroundings;
    page.hour = stage_.frame.hour;
    page.is_for_diver = stage_.is_underwater();
    page.checked_revision = stage_.tiles.revision();
    to_bake_.push_back(patch);
}

void PageUpkeep::look_around(TileKey patch, PageState& page) const {
    if (stage_.frame.plain || std::exchange(page.seen_revision, stage_.tiles.revision()) == stage_.tiles.revision())
        return;
    const SamplesVersion now = page_light_version(patch, stage_.tiles, stage_.scenery, stage_.daylight.to_light);
    if (std::exchange(page.seen_surroundings, now) != now) page.changed_s = clock_s_;
    page.seen_s = clock_s_;
}

void PageUpkeep::refresh(TileKey patch, PageState& page) {
    const bool settles = stage_.frame.settle;
    const uint64_t revision = stage_.tiles.revision();
    if ((settles || clock_s_ >= page.rebaked_s + rebake_interval_s) && can_bake(1) &&
        std::exchange(page.checked_revision, revision) != revision &&
        page.samples != page_version(patch, stage_.tiles)) {
        page.rebaked_s = clock_s_;
        return bake(patch, page);
    }
    if (settles || clock_s_ >= page.seen_s + look_interval_s) look_around(patch, page);
    if (needs_relighting(page)) to_relight_.emplace_back(patch, &page);
}

double PageUpkeep::hours_behind(const PageState& page) const {
    return page.is_for_diver != stage_.is_underwater() ? 24
                                                       : std::abs(std::remainder(stage_.frame.hour - page.hour, 24));
}

bool PageUpkeep::needs_relighting(const PageState& page) const {
    const bool settles = stage_.frame.settle, has_rested = settles || clock_s_ > page.changed_s + 1.5 * look_interval_s;
    return !stage_.frame.plain && (hours_behind(page) > (settles ? 0 : stale_hours) ||
                                   (page.surroundings != page.seen_surroundings && has_rested));
}

void PageUpkeep::relight() {
    std::ranges::stable_sort(to_relight_, std::greater{},
                             [&](const auto& entry) { return hours_behind(*entry.second); });
    int budget = stage_.settings.pages_per_frame / 8 + 1;
    for (const auto& [patch, page] : to_relight_) {
        if (!needs_relighting(*page)) continue;  // A parent is listed by each of its children.
        const bool is_urgent = stage_.frame.settle || hours_behind(*page) > jump_hours;
        if (!can_bake(1) || (!is_urgent && --budget < 0)) return;
        bake(patch, *page);
    }
}

}  // namespace fellwalk
