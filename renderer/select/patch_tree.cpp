#include "renderer/select/patch_tree.hpp"

#include <unordered_set>

#include "renderer/objects/standing.hpp"
#include "renderer/prepare/patch_mesh.hpp"
#include "renderer/select/frustum.hpp"
#include "renderer/select/horizon.hpp"
#include "world/base/maths.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr double close_below = 0.9;  // Hysteresis: a patch opens when its need passes 1.
constexpr double least_distance_m = 1e-3;

// Land out of view stays this many times coarser, ready for a turn, once it has been out of view this long.
constexpr double unseen_coarsening = 6;
constexpr double remembered_s = 20;
constexpr float prefetch_widening = 1.06F;

// Ground that the eye will pass within this time is a blur, and not worth its finest pages.
constexpr double passing_s = 0.6;

// A page is stretched over a cliff, where materials are projected sideways, and may be this much finer for it.
constexpr double max_cliff_stretch = 2;

// RenderSettings::error_px is the error allowed in a triangle whose long side is twice this.
constexpr double typical_half_side_px = 8;

// One frame's walk over the tree.
class Selector {
public:
    Selector(PatchTree& tree, const Stage& stage)
        : tree_(tree),
          stage_(stage),
          tiles_(stage.tiles),
          shape_(tiles_.shape()),
          frame_(stage.frame),
          settings_(stage.settings),
          camera_(stage.chooser()),
          eye_(camera_.eye),
          focal_px_(camera_.focal_px()),
          frustum_(camera_),
          wide_frustum_(camera_, prefetch_widening),
          horizon_(eye_),
          upkeep_(stage, tree.clock_s + frame_.elapsed_s, selection_.pages_to_bake) {}

    Selection run() {
        tree_.clock_s += frame_.elapsed_s;
        measure_speed();
        for (PatchNode* root : update_roots()) visit(*root, nullptr, 0);
        open_the_neediest();
        upkeep_.relight();
        return std::move(selection_);
    }

private:
    void measure_speed() {
        const double moved_m = distance_m(std::exchange(tree_.eye, eye_).ground(), eye_.ground());
        const double speed = std::min(moved_m / std::max(frame_.elapsed_s, 1e-6), fly_fast_m_per_s);
        tree_.speed_m_per_s =
            frame_.settle ? 0 : mix(tree_.speed_m_per_s, speed, std::min(1.0, frame_.elapsed_s / passing_s));
    }

    bool in_range(const Area& area) const { return area.distance_m(eye_.ground()) <= settings_.detail.view_distance_m; }

    // Front to back.
    std::vector<PatchNode*> update_roots() {
        const auto is_wanted = [&](TileKey key) {
            return tiles_.find(tile_of_patch(key)) != nullptr && in_range(shape_.area_of(key));
        };
        for (auto root = tree_.roots.begin(); root != tree_.roots.end();) {
            const bool stays = is_wanted(root->first);
            if (!stays) release(root->second);
            root = stays ? std::next(root) : tree_.roots.erase(root);
        }
        std::vector<PatchNode*> roots;
        const int level = shape_.top_level() - 1;
        for_each_sample(shape_.tiles_over(Area::around(eye_.ground(), settings_.detail.view_distance_m), level),
                        [&](int x, int z) {
                            const TileKey key{level, x, z};
                            if (!is_wanted(key)) return;
                            const auto [root, added] = tree_.roots.try_emplace(key);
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
        refresh_relief(node);
        upkeep_.bake(key, node.page);
        ++tree_.page_count;
        return node;
    }

    void open(PatchNode& node) {
        if (!node.children.empty()) return;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const TileKey key = node.key.child(quadrant);
            if (covers_ground(key, shape_)) node.children.push_back(make_node(key));
        }
    }

    void close(PatchNode& node) {
        for (PatchNode& child : node.children) release(child);
        node.children.clear();
        node.openness = 0;
    }

    void release(PatchNode& node) {
        close(node);
        selection_.pages_to_drop.push_back(node.key);
        --tree_.page_count;
    }

    // Bounds follow a changed tile at once, or culling would lose the new land.
    void refresh_relief(PatchNode& node) const {
        const HeldTile& held = *tiles_.find(tile_of_patch(node.key));
        if (std::exchange(node.tile_revision, held.revision) == held.revision) return;
        const uint64_t revision = held.revision_over(samples_of_patch(node.key, shape_));
        // Above level 0, a change may lie in the stop errors alone.
        if (std::exchange(node.samples_revision, revision) != revision || node.key.level >= 0) {
            node.relief = measure_patch(node.key, *held.tile, shape_, stage_.scenery.sea_step(shape_.range));
        }
    }

    bool has_finer_samples(const PatchNode& node) const {
        return node.key.level >= 0 ? tiles_.find(node.key) != nullptr
                                   : shape_.cell_m(node.key.level - 1) > 0.75 * stage_.scenery.finest_texel_m();
    }

    // Above 1, the patch is too coarse for its distance.
    double need_of(const PatchNode& node, double distance_m) const {
        // Filtering would blur a material's grain at a grazing angle anyway. The samples' own relief is always kept.
        const double facing = node.key.level >= 0
                                  ? 1
                                  : std::clamp(view_steepness(node.relief, eye_), 1 / settings_.max_foreshortening,
                                               frame_.plain ? 1 : max_cliff_stretch);
        const double passing_m = node.key.level < -1 ? tree_.speed_m_per_s * passing_s : 0;
        return settings_.detail.need(shape_.cell_m(node.key.level) * facing, node.relief.stop_error_m,
                                     std::max(distance_m, passing_m), focal_px_);
    }

    // The weighted displacement that a mesh may leave out, in metres to the power of 1.5. See Split::error.
    double tolerance_at(double distance_m) const {
        const double pixel_m = distance_m / focal_px_;
        const double error_px = settings_.error_px * std::min(1.0, distance_m / settings_.exact_m);
        return error_px * pixel_m * std::sqrt(typical_half_side_px * pixel_m);
    }

    // Moves the node toward the state that the view asks for.
    void adapt(PatchNode& node, double need, bool in_view, bool is_fading) {
        if (!has_finer_samples(node)) return close(node);
        const bool crowded = tree_.page_count + 4 * settings_.pages_per_frame > settings_.max_pages;
        if (in_view) node.seen_s = tree_.clock_s;
        const bool remembered = !node.children.empty() && !crowded && tree_.clock_s - node.seen_s < remembered_s;
        if (!in_view && !remembered) need /= unseen_coarsening;

        if (frame_.settle) {
            need > 1 ? open(node) : close(node);
            node.openness = need > 1 ? 1 : 0;
        } else if (node.children.empty()) {
            // Children blend from this page, so it must have finished blending from its own parent's.
            if (need > 1 && !is_fading) to_open_.emplace_back(need, &node);
        } else {
            // A patch that has fallen far behind the view catches up quickly.
            const double pace =
                need >= close_below ? squared(squared(need)) : -1 / squared(squared(std::max(need, 0.1)));
            node.openness = float(std::clamp(
                in_view ? node.openness + pace * frame_.elapsed_s / std::max(settings_.fade_s, 1e-6) : pace * 1e9, 0.0,
                1.0));
            if (node.openness == 0 && pace < 0) close(node);
        }
    }

    void open_the_neediest() {
        std::ranges::stable_sort(to_open_, std::greater{}, [](const auto& entry) { return entry.first; });
        for (const auto& [need, node] : to_open_) {
            if (!upkeep_.can_bake(4) || tree_.page_count + 4 > settings_.max_pages) return;
            open(*node);
        }
    }

    void visit(PatchNode& node, PatchNode* parent, double parent_tolerance) {
        refresh_relief(node);
        Box bounds = node.relief.bounds;
        const double distance_m = std::max(bounds.distance_m(eye_), least_distance_m);
        const float fade = parent != nullptr ? parent->openness : 1;
        const double tolerance = mix(parent_tolerance, tolerance_at(distance_m), double(fade));
        // The smallest triangles have the most leeway, so theirs bounds the mesh's error.
        const double leeway_m = tolerance / std::sqrt(shape_.cell_m(tile_of_patch(node.key).level));
        const float rung = rung_for(leeway_m / shape_.range.step_m);
        const double mesh_error_m = std::max(rung > 0 ? leeway_m : 0, node.relief.baked_error_m);
        bounds.high_m += mesh_error_m;
        // From outside a finite world, its sides show all the way down.
        bounds.low_m =
            shape_.extent().contains(eye_.ground()) ? bounds.low_m - mesh_error_m : shape_.range.low_m - max_height_m;

        const bool near_view = in_range(bounds.area) && wide_frustum_.touches(bounds);
        const bool in_view = near_view && !horizon_.hides(bounds);
        adapt(node, in_range(bounds.area) ? need_of(node, distance_m) : 0, in_view, fade < 1);
        // Only leaves are culled: a parent's bounds rest on an estimate, and its children may overtop them.
        if (!node.children.empty()) return visit_children(node, tolerance);

        const double mesh_radians = std::min(1.0, mesh_error_m / distance_m);
        const double stop_radians = std::min(1.0, node.relief.stop_error_m / distance_m);
        note_if_unhidden(node.key, bounds, distance_m);
        if (is_drawn(bounds, in_view)) {
            upkeep_.refresh(node.key, node.page);
            if (fade < 1 && parent != nullptr) upkeep_.refresh(parent->key, parent->page);
            // One pixel more covers the pinholes where a vertex of one mesh meets an edge of another.
            const double skirt_radians =
                mesh_radians + nearer_mesh_radians_ + 1 / focal_px_ +
                (has_only_peers_in_front(node.key) ? 0 : std::max(stop_radians, nearer_stop_radians_));
            selection_.draws.push_back(
                {node.key, node.samples_revision, float(distance_m), rung, fade, float(skirt_radians)});
        }
        if (near_view) {
            leaves_.insert(node.key);
            nearer_mesh_radians_ = std::max(nearer_mesh_radians_, mesh_radians);
            nearer_stop_radians_ = std::max(nearer_stop_radians_, stop_radians);
        }
        if (!in_view) return;
        for (const auto& [area, height_m] : node.relief.floors) horizon_.raise(area, height_m - mesh_error_m);
    }

    bool is_drawn(const Box& bounds, bool in_view) const {
        // Bounds are of the water's surface, so they tell nothing of its bed.
        if (stage_.is_underwater()) return bounds.area.distance_m(eye_.ground()) < underwater_view_m;
        return settings_.culling ? in_view && frustum_.touches(bounds) : in_range(bounds.area);
    }

    void note_if_unhidden(TileKey key, Box bounds, double distance_m) {
        bounds.high_m += max_object_scale * stage_.scenery.tallest_m();
        if (frame_.plain || distance_m > settings_.object_distance_m || horizon_.hides(bounds)) return;
        for (bool is_leaf = true; key.level < shape_.top_level() && selection_.unhidden.emplace(key, is_leaf).second;
             is_leaf = false)
            key = key.parent();
    }

    // Neighbours of one level are made of the same samples, so only their meshes can differ.
    bool has_only_peers_in_front(TileKey key) const {
        const GroundPos centre = shape_.area_of(key).centre();
        return leaves_.contains({key.level, key.x + (eye_.x_m > centre.x_m ? 1 : -1), key.z}) &&
               leaves_.contains({key.level, key.x, key.z + (eye_.z_m > centre.z_m ? 1 : -1)});
    }

    void visit_children(PatchNode& node, double tolerance) {
        const GroundPos centre = shape_.area_of(node.key).centre();
        const int nearest = (eye_.x_m > centre.x_m ? 1 : 0) + (eye_.z_m > centre.z_m ? 2 : 0);
        for (int step = 0; step < 4; ++step) {
            for (PatchNode& child : node.children) {
                if (child.key.quadrant() == (nearest ^ step)) visit(child, &node, tolerance);
            }
        }
    }

    PatchTree& tree_;
    const Stage& stage_;
    const TilePyramid& tiles_;
    const WorldShape& shape_;
    const Frame& frame_;
    const RenderSettings& settings_;

    Camera camera_;
    WorldPos eye_;
    double focal_px_;
    Frustum frustum_, wide_frustum_;
    Horizon horizon_;
    std::unordered_set<TileKey> leaves_;
    double nearer_mesh_radians_ = 0, nearer_stop_radians_ = 0;
    std::vector<std::pair<double, PatchNode*>> to_open_;
    Selection selection_;
    PageUpkeep upkeep_;
};

void mark_stale(PatchNode& node) {
    node.page = {};
    node.tile_revision = node.samples_revision = 0;
    for (PatchNode& child : node.children) mark_stale(child);
}

}  // namespace

void mark_pages_stale(PatchTree& tree) {
    for (auto& [key, root] : tree.roots) mark_stale(root);
}

bool Selection::may_show_objects_on(TileKey patch) const {
    for (TileKey key = patch; key.level <= max_level; key = key.parent()) {
        if (const auto found = unhidden.find(key); found != unhidden.end()) return key == patch || found->second;
    }
    return false;
}

Selection select_patches(PatchTree& tree, const Stage& stage) {
    return Selector(tree, stage).run();
}

}  // namespace fellwalk
