#include "world/tiles/view_plan.hpp"

#include <map>

#include "world/tiles/skyline.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr double look_ahead_s = 1.5;
constexpr double footing_m = 2;  // Ground this near counts as underfoot.
constexpr int course_points = 8;
constexpr double playable_error_radians = 8 / Detail{}.focal_px;

// A block's worst error seldom lies on the outline itself. Measured against the finished skyline of generated worlds.
constexpr double error_on_outline = 0.71;

// The client's idea of its place runs ahead of the server's, by up to this at full speed on a slow link.
constexpr double position_slack_m = 1'000;

constexpr double course_urgency = 1e9;  // Ahead of everything that is only looked at.

GroundPos ahead(const Viewer& viewer, double seconds) {
    return {viewer.eye.x_m + viewer.velocity.x_m * seconds, viewer.eye.z_m + viewer.velocity.z_m * seconds};
}

class Planner {
public:
    Planner(const TilePyramid& tiles, const Viewer& viewer, const Detail& detail)
        : tiles_(tiles), shape_(tiles.shape()), viewer_(viewer), detail_(detail) {}

    std::vector<WantedTile> plan() {
        const int top = shape_.top_level();
        for (TileKey key : tiles_on_course(shape_, viewer_)) {
            for (; key.level <= top; key = key.parent()) {
                const bool underfoot = shape_.area_of(key).distance_m(viewer_.eye.ground()) <= footing_m;
                want({key, course_urgency, underfoot});
            }
        }
        const SampleRect roots = shape_.tiles_over(Area::around(viewer_.eye.ground(), detail_.view_distance_m), top);
        for_each_sample(roots, [&](int x, int z) {
            const TileKey root{top, x, z};
            if (shape_.area_of(root).distance_m(viewer_.eye.ground()) > detail_.view_distance_m) return;
            descend({root, course_urgency - 1, true});
        });

        want_the_skyline();

        std::vector<WantedTile> ordered;
        for (const auto& [key, wanted] : wanted_) ordered.push_back(wanted);
        std::ranges::stable_sort(ordered, std::greater{}, &WantedTile::urgency);
        return ordered;
    }

private:
    void want(const WantedTile& tile) {
        WantedTile& merged = wanted_.try_emplace(tile.key, tile).first->second;
        merged.urgency = std::max(merged.urgency, tile.urgency);
        merged.needed_to_play |= tile.needed_to_play;
    }

    void descend(const WantedTile& tile) {
        want(tile);
        const HeldTile* held = tiles_.find(tile.key);
        if (held == nullptr) return;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const TileKey child = tile.key.child(quadrant);
            const Box& box = held->quadrants[quadrant];
            const double across_m = box.area.distance_m(viewer_.eye.ground());
            if (box.area.empty() || across_m > detail_.view_distance_m) continue;

            const GroundPos soon = ahead(viewer_, look_ahead_s);
            const double distance_m =
                std::max(footing_m,
                         std::min(box.distance_m(viewer_.eye), box.distance_m({soon.x_m, viewer_.eye.y_m, soon.z_m})));
            const double error_m = held->tile->stop_errors[quadrant] * shape_.range.step_m;
            const double need = detail_.need(shape_.cell_m(child.level), error_m, distance_m, detail_.focal_px);
            const bool is_wanted =
                child.level >= 0 && need > 1 && across_m <= max_reach_tiles * shape_.tile_m(child.level);
            if (!is_wanted || tiles_.find(child) == nullptr) {
                frontier_.push_back(
                    {held->tile.get(), quadrant, is_wanted && error_m / distance_m > playable_error_radians});
            }
            if (is_wanted) descend({child, std::min(need, tile.urgency), false});
        }
    }

    // This leaves urgencies alone. A tile that lost its rank once it had arrived could fall out of a small budget,
    // and be fetched again for ever.
    void want_the_skyline() {
        if (std::ranges::none_of(frontier_, &Finest::is_rough)) return;
        Skyline skyline(shape_, viewer_.eye, detail_.view_distance_m);
        for (const Finest& finest : frontier_) skyline.add(*finest.tile, finest.quadrant);
        for (const auto& [tile, quadrant, is_rough] : frontier_) {
            if (!is_rough || !skyline.could_be_moved_by(*tile, quadrant, playable_error_radians / error_on_outline))
                continue;
            for (TileKey key = tile->key.child(quadrant); key.level <= shape_.top_level(); key = key.parent())
                want({key, 0, true});
        }
    }

    // A quadrant with no finer tile held under it.
    struct Finest {
        const Tile* tile;
        int quadrant;
        bool is_rough;  // It would be too far off, if it lay on the skyline.
    };

    std::vector<Finest> frontier_;
    const TilePyramid& tiles_;
    const WorldShape& shape_;
    const Viewer& viewer_;
    const Detail& detail_;
    std::map<TileKey, WantedTile, std::greater<>> wanted_;  // Coarse first, which breaks ties in urgency.
};

}  // namespace

std::vector<WantedTile> plan_view(const TilePyramid& tiles, const Viewer& viewer, const Detail& detail) {
    return Planner(tiles, viewer, detail).plan();
}

std::vector<TileKey> tiles_on_course(const WorldShape& shape, const Viewer& viewer) {
    std::vector<TileKey> keys;
    for (int point = 0; point <= course_points; ++point) {
        const GroundPos place = shape.extent().nearest(ahead(viewer, look_ahead_s * point / course_points));
        for_each_sample(shape.tiles_over(Area::around(place, step_reach_m), 0), [&](int x, int z) {
            if (std::ranges::count(keys, TileKey{0, x, z}) == 0) keys.push_back({0, x, z});
        });
    }
    return keys;
}

bool is_plausible(const WorldShape& shape, TileKey key, GroundPos player) {
    if (!shape.holds(key)) return false;
    const double reach_m = key.level == shape.top_level()
                               ? max_view_distance_m
                               : std::min(max_view_distance_m, max_reach_tiles * shape.tile_m(key.level));
    return shape.area_of(key).distance_m(player) <= reach_m + position_slack_m;
}

}  // namespace fellwalk
