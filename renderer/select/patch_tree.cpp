#include "renderer/select/patch_tree.hpp"

#include <glm/common.hpp>

#include "renderer/select/frustum.hpp"
#include "renderer/select/horizon.hpp"
#include "renderer/select/page_source.hpp"
#include "renderer/select/patch_mesh.hpp"
#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double fade_s = 0.4;
constexpr double close_below = 0.9;  // Hysteresis: a patch opens when its need passes 1.

// Land out of view stays this many times coarser, ready for a turn, once it has been out of view this long.
constexpr double unseen_coarsening = 6;
constexpr double remembered_s = 20;
constexpr float prefetch_widening = 1.12F;

// Detail::error_px is the error allowed in a triangle whose long side is twice this. Smaller ones may have more.
constexpr double typical_half_side_px = 8;

bool covers_ground(TileKey patch, const WorldShape& shape) {
    return shape.tiles_over(shape.extent(), std::max(patch.level, 0)).contains(patch.x >> std::max(-patch.level, 0), patch.z >> std::max(-patch.level, 0)) &&
           !window_of_patch(patch, shape).empty();
}

// The sine of the steepest and of the shallowest angle at which the eye can see the patch's ground.
std::pair<double, double> facing_range(const PatchRelief& relief, WorldPos eye) {
    const Box& box = relief.bounds;
    const glm::dvec2 from(box.area.west_m - eye.x_m, box.area.north_m - eye.z_m);
    const glm::dvec2 to(box.area.east_m - eye.x_m, box.area.south_m - eye.z_m);
    const glm::dvec2 least = relief.least_rise, greatest = relief.greatest_rise;
    // The eye's height over the plane that touches the ground at a point is its height over the point, plus the
    // plane's rise on the way there.
    const glm::dvec2 most = glm::max(glm::max(from * least, from * greatest), glm::max(to * least, to * greatest));
    const glm::dvec2 fewest = glm::min(glm::min(from * least, from * greatest), glm::min(to * least, to * greatest));
    const double distance_m = std::max(box.distance_m(eye), 1e-3);
    return {(eye.y_m - box.low_m + most.x + most.y) / distance_m, (eye.y_m - box.high_m + fewest.x + fewest.y) / distance_m};
}

}  // namespace

// One frame's walk over the tree.
class Selector {
public:
    Selector(PatchTree& tree, const TilePyramid& tiles, const Frame& frame, const RenderSettings& settings)
        : tree_(tree), tiles_(tiles), shape_(tiles.shape()), frame_(frame), settings_(settings), eye_(frame.camera.eye),
          focal_px_(frame.camera.focal_px()), frustum_(frame.camera), wide_frustum_(frame.camera, prefetch_widening),
          horizon_(eye_) {}

    Selection run() {
        tree_.clock_s_ += frame_.elapsed_s;
        for (PatchNode* root : update_roots()) visit(*root, nullptr, 0, true);
        open_the_neediest();
        return std::move(selection_);
    }

private:
    // Front to back.
    std::vector<PatchNode*> update_roots() {
        const int level = shape_.top_level() - 1;
        const auto in_range = [&](TileKey key) {
            return tiles_.find(tile_of_patch(key)) != nullptr && covers_ground(key, shape_) &&
                   shape_.area_of(key).distance_m(eye_.ground()) <= settings_.detail.view_distance_m;
        };
        for (auto root = tree_.roots_.begin(); root != tree_.roots_.end();) {
            const bool stays = in_range(root->first);
            if (!stays) release(root->second);
            root = stays ? std::next(root) : tree_.roots_.erase(root);
        }
        std::vector<PatchNode*> roots;
        for_each_sample(shape_.tiles_over(Area::around(eye_.ground(), settings_.detail.view_distance_m), level), [&](int x, int z) {
            const TileKey key{level, x, z};
            if (!in_range(key)) return;
            const auto [root, added] = tree_.roots_.try_emplace(key);
            if (added) root->second = make_node(key);
            roots.push_back(&root->second);
        });
        std::ranges::stable_sort(roots, {}, [&](const PatchNode* root) {
            const GroundPos centre = shape_.area_of(root->key).centre();
            return std::abs(centre.x_m - eye_.x_m) + std::abs(centre.z_m - eye_.z_m);
        });
        return roots;
    }

    PatchNode make_node(TileKey key) {
        PatchNode node{.key = key, .seen_s = -remembered_s};
        ++tree_.page_count_;
        follow_tiles(node, true);
        return node;
    }

    void release(PatchNode& node) {
        close(node);
        --tree_.page_count_;
        selection_.pages_to_drop.push_back(node.key);
    }

    void close(PatchNode& node) {
        for (PatchNode& child : node.children) release(child);
        node.children.clear();
        node.openness = 0;
    }

    bool can_bake(size_t pages) const {
        return frame_.settle || selection_.pages_to_bake.size() + pages <= size_t(settings_.pages_per_frame);
    }

    // Bounds follow a changed tile at once, and the page when the budget allows.
    void follow_tiles(PatchNode& node, bool urgent) {
        if (node.checked_revision == tiles_.revision()) return;
        const HeldTile& held = *tiles_.find(tile_of_patch(node.key));
        if (std::exchange(node.tile_revision, held.revision) != held.revision) {
            node.relief = measure_patch(node.key, *held.tile, shape_);
        }
        const uint64_t revision = page_source_revision(node.key, tiles_);
        if (revision > node.page_revision) {
            if (!urgent && !can_bake(1)) return;
            selection_.pages_to_bake.push_back(node.key);
            node.page_revision = revision;
        }
        node.checked_revision = tiles_.revision();
    }

    bool has_finer_samples(const PatchNode& node) const {
        return node.key.level >= 0 ? tiles_.find(node.key) != nullptr : shape_.cell_m(node.key.level) > finest_texel_m_ * 1.5;
    }

    // Above 1, the patch is too coarse for its distance.
    double need_of(const PatchNode& node, double distance_m) const {
        const double facing = std::clamp(facing_range(node.relief, eye_).first, 1 / settings_.max_foreshortening, 1.0);
        return focal_px_ / distance_m * std::max(shape_.cell_m(node.key.level) * facing / settings_.detail.sample_px,
                                                 node.relief.stop_error_m / settings_.detail.stop_error_px);
    }

    // The weighted displacement that a mesh may leave out, in metres to the power of 1.5. See Split::error.
    double tolerance_at(double distance_m) const {
        const double pixel_m = distance_m / focal_px_;
        const double error_px = settings_.detail.error_px * std::min(1.0, distance_m / settings_.exact_m);
        return error_px * pixel_m * std::sqrt(typical_half_side_px * pixel_m);
    }

    // Moves the node toward the state that the view asks for.
    void adapt(PatchNode& node, double need, bool in_view) {
        if (!has_finer_samples(node)) return close(node);
        const bool crowded = tree_.page_count_ + 4 * settings_.pages_per_frame > settings_.max_pages;
        if (in_view) node.seen_s = tree_.clock_s_;
        const bool remembered = !node.children.empty() && !crowded && tree_.clock_s_ - node.seen_s < remembered_s;
        if (!in_view && !remembered) need /= unseen_coarsening;

        if (frame_.settle) {
            need > 1 ? open(node) : close(node);
            node.openness = need > 1 ? 1 : 0;
        } else if (node.children.empty()) {
            if (need > 1) to_open_.emplace_back(need, &node);
        } else {
            // A patch that has fallen behind catches up quickly.
            const double pace = need >= close_below ? squared(squared(need)) : -1 / squared(squared(std::max(need, 0.1)));
            node.openness = float(std::clamp(node.openness + pace * frame_.elapsed_s / fade_s, 0.0, 1.0));
            if (!in_view) node.openness = pace > 0 ? 1 : 0;
            if (node.openness == 0 && pace < 0) close(node);
        }
    }

    void open(PatchNode& node) {
        if (!node.children.empty()) return;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const TileKey key = node.key.child(quadrant);
            if (covers_ground(key, shape_)) node.children.push_back(make_node(key));
        }
    }

    void open_the_neediest() {
        std::ranges::stable_sort(to_open_, std::greater{}, [](const auto& entry) { return entry.first; });
        for (const auto& [need, node] : to_open_) {
            if (!can_bake(4) || tree_.page_count_ + 4 > settings_.max_pages) return;
            open(*node);
        }
    }

    void visit(PatchNode& node, const PatchNode* parent, double parent_tolerance, bool parent_shows) {
        follow_tiles(node, false);
        Box bounds = node.relief.bounds;
        const double distance_m = std::max(bounds.distance_m(eye_), 1e-3);
        const float fade = parent != nullptr ? parent->openness : 1;
        const double tolerance = mix(parent_tolerance, tolerance_at(distance_m), double(fade));
        const double root_cell = std::sqrt(shape_.cell_m(tile_of_patch(node.key).level));
        const float rung = rung_for(tolerance / root_cell / shape_.range.step_m);
        static const double stacking = knob("STACK", 1);
        const double mesh_error_m = rung == 0 ? 0 : stacking * tolerance / root_cell;
        bounds.high_m += mesh_error_m;
        bounds.low_m = shows_world_side(bounds.area) ? -max_height_m : bounds.low_m - mesh_error_m;

        const bool in_range = bounds.area.distance_m(eye_.ground()) <= settings_.detail.view_distance_m;
        const bool near_view = in_range && wide_frustum_.touches(bounds);
        const bool hidden = near_view && horizon_.hides(bounds);
        adapt(node, in_range ? need_of(node, distance_m) : 0, near_view && !hidden);
        const bool in_frustum = near_view && frustum_.touches(bounds);
        const bool shows = parent_shows && (settings_.culling ? in_frustum && !hidden : in_range);

        if (!node.children.empty()) return visit_children(node, tolerance, shows);
        if (!near_view && !shows) return;
        const double error_radians = std::min(1.0, (mesh_error_m + node.relief.stop_error_m) / distance_m);
        if (shows) draw(node, rung, fade, error_radians);
        nearer_error_radians_ = std::max(nearer_error_radians_, error_radians);
        if (hidden) return;
        for (const auto& [area, height_m] : node.relief.floors) horizon_.raise(area, height_m - mesh_error_m);
    }

    void visit_children(PatchNode& node, double tolerance, bool shows) {
        const GroundPos centre = shape_.area_of(node.key).centre();
        const int nearest = (eye_.x_m > centre.x_m ? 1 : 0) + (eye_.z_m > centre.z_m ? 2 : 0);
        for (int step = 0; step < 4; ++step) {
            for (PatchNode& child : node.children) {
                if (child.key.quadrant() == (nearest ^ step)) visit(child, &node, tolerance, shows);
            }
        }
    }

    bool shows_world_side(const Area& area) const {
        return !shape_.extent().contains(eye_.ground()) && !area.empty();
    }

    void draw(const PatchNode& node, float rung, float fade, double error_radians) {
        
        // One pixel more covers the pinholes where a vertex of one mesh meets an edge of another.
        selection_.draws.push_back({.patch = node.key, .rung = rung, .fade = fade,
                                    .skirt_radians = float(error_radians + nearer_error_radians_ + 1 / focal_px_)});
    }

    PatchTree& tree_;
    const TilePyramid& tiles_;
    const WorldShape& shape_;
    const Frame& frame_;
    const RenderSettings& settings_;
    WorldPos eye_;
    double focal_px_;
    double finest_texel_m_ = settings_.finest_texel_m;
    Frustum frustum_, wide_frustum_;
    Horizon horizon_;
    double nearer_error_radians_ = 0;
    std::vector<std::pair<double, PatchNode*>> to_open_;
    Selection selection_;
};

Selection PatchTree::select(const TilePyramid& tiles, const Frame& frame, const RenderSettings& settings) {
    return Selector(*this, tiles, frame, settings).run();
}

}  // namespace fellwalk
