#include "client/script/detectors.hpp"

#include "client/script/image_difference.hpp"
#include "renderer/gl/objects.hpp"

namespace fellwalk {
namespace {

// A mesh may stray a few pixels from its samples, so a hole must have land this far beyond it on every side.
constexpr float hole_margin_px = 8;
constexpr double hole_depth_ratio = 1.5;
constexpr size_t max_rays_per_frame = 400;

constexpr int pop_block = 12;               // In pixels of the difference, which are two of the picture's.
constexpr double pop_share_of_block = 0.4;  // An outline that moves by a pixel or two stays under this.

constexpr double ground_reach_m = 20, ground_tolerance_m = 0.01;
constexpr int ground_stride_px = 24;
constexpr double walker_tolerance_m = 0.01;

glm::vec2 centre_of(glm::ivec2 pixel) {
    return glm::vec2(pixel) + 0.5F;
}

double distance_at(const Capture& frame, glm::ivec2 pixel) {
    return frame.camera.distance_at(centre_of(pixel), frame.depth(pixel.x, pixel.y));
}

// The mesh of a cell with a flooded corner follows the water.
bool is_by_water(GroundPos place, const TilePyramid& tiles, const Outdoors& outdoors) {
    const double cell_m = tiles.shape().spacing_m;
    const int west = int(std::floor(place.x_m / cell_m)), north = int(std::floor(place.z_m / cell_m));
    bool is_wet = false;
    for_each_sample({west, north, west + 1, north + 1}, [&](int x, int z) {
        is_wet |= tiles.water_m_at({x * cell_m, z * cell_m}, outdoors).has_value();
    });
    return is_wet;
}

// On a height field, each pixel shows nearer land than those above it. These do not.
std::vector<glm::ivec2> pixels_deeper_than_above(const Capture& frame) {
    std::vector<glm::ivec2> suspects;
    std::vector<float> greatest_nearness(frame.depth.rect().width(), 0);
    for_each_sample(frame.depth.rect(), [&](int column, int row) {
        const float nearness = 1 - frame.depth(column, row);
        if (nearness * hole_depth_ratio < greatest_nearness[column]) suspects.emplace_back(column, row);
        greatest_nearness[column] = std::max(greatest_nearness[column], nearness);
    });
    return suspects;
}

}  // namespace

Capture Capture::read(const Camera& camera) {
    return {camera, read_picture(camera.width_px, camera.height_px), read_depth(camera.width_px, camera.height_px)};
}

std::optional<Finding> find_holes(const Capture& frame, const TilePyramid& tiles, double view_distance_m) {
    const std::vector<glm::ivec2> suspects = pixels_deeper_than_above(frame);
    const std::array<glm::vec2, 5> around{
        {{0, 0}, {0, -hole_margin_px}, {0, hole_margin_px}, {-hole_margin_px, 0}, {hole_margin_px, 0}}};
    for (size_t index = 0; index < suspects.size(); index += 1 + suspects.size() / max_rays_per_frame) {
        const glm::ivec2 pixel = suspects[index];
        const double limit_m = std::min(0.9 * view_distance_m, distance_at(frame, pixel) / hole_depth_ratio);
        const auto hit_m = [&](glm::vec2 offset) {
            return cast_ray(tiles, frame.camera.ray_through(centre_of(pixel) + offset), limit_m);
        };
        if (!std::ranges::all_of(around, [&](glm::vec2 offset) { return hit_m(offset).has_value(); })) continue;
        const WorldPos place = frame.camera.ray_through(centre_of(pixel)).at(hit_m({}).value_or(0));
        return Finding{fmt::format("a hole in the land at {:.1f},{:.1f}", place.x_m, place.z_m), pixel};
    }
    return std::nullopt;
}

std::optional<Finding> find_lost_land(const Capture& frame, const Capture& unculled) {
    constexpr int stray_pixels = 8;  // A skirt of a culled patch can tip a pixel on an outline.
    int lost = 0;
    glm::ivec2 last{};
    for_each_sample(frame.depth.rect(), [&](int column, int row) {
        if (1 - frame.depth(column, row) >= 0.9F * (1 - unculled.depth(column, row))) return;
        ++lost;
        last = {column, row};
    });
    if (lost <= stray_pixels) return std::nullopt;
    const WorldPos place = unculled.camera.ray_through(centre_of(last)).at(distance_at(unculled, last));
    return Finding{fmt::format("culling lost {} pixels of land, some at {:.1f},{:.1f}", lost, place.x_m, place.z_m),
                   last};
}

std::optional<Finding> find_pop(const Capture& before, const Capture& redrawn) {
    const Grid<float> difference = perceived_difference(before.picture, redrawn.picture);
    Grid<int> changed({0, 0, difference.rect().east / pop_block, difference.rect().south / pop_block});
    for_each_sample(difference.rect(), [&](int x, int z) {
        changed(x / pop_block, z / pop_block) += int(difference(x, z) > visible_difference);
    });
    const auto worst = std::ranges::max_element(changed.values());
    const double share = double(*worst) / (pop_block * pop_block);
    if (share <= pop_share_of_block) return std::nullopt;
    const int index = int(worst - changed.values().begin()), width = changed.rect().width();
    return Finding{
        fmt::format("{:.0f}% of a square of {} pixels changed visibly in one frame", 100 * share, 2 * pop_block),
        glm::ivec2(2 * (index % width) + 1, 2 * (index / width) + 1) * pop_block};
}

std::optional<Finding> find_flicker(const Capture& before, const Capture& after) {
    const Grid<float> difference = perceived_difference(before.picture, after.picture);
    const auto worst = std::ranges::max_element(difference.values());
    if (*worst <= visible_difference / 2) return std::nullopt;
    const int index = int(worst - difference.values().begin()), width = difference.rect().width();
    return Finding{"the picture changes while the camera is still", 2 * glm::ivec2(index % width, index / width)};
}

std::optional<Finding> find_misplaced_ground(const Capture& frame, const TilePyramid& tiles, const Outdoors& outdoors) {
    std::optional<Finding> finding;
    double worst_excess_m = 0;
    for_each_sample(
        {0, 0, frame.depth.rect().east / ground_stride_px, frame.depth.rect().south / ground_stride_px},
        [&](int across, int down) {
            const glm::ivec2 pixel = glm::ivec2(across, down) * ground_stride_px;
            const double distance_m = distance_at(frame, pixel);
            if (distance_m > ground_reach_m) return;
            const WorldPos drawn = frame.camera.ray_through(centre_of(pixel)).at(distance_m);
            const std::optional<Ground> ground = tiles.ground_at(drawn.ground());
            if (!ground || is_by_water(drawn.ground(), tiles, outdoors)) return;
            // Measured across the slope, and allowing for the size of a pixel.
            const double gap_m = (drawn.y_m - ground->height_m) / std::hypot(1, ground->slope());
            const double excess_m = std::abs(gap_m) - ground_tolerance_m - distance_m / frame.camera.focal_px();
            if (excess_m <= worst_excess_m) return;
            worst_excess_m = excess_m;
            finding = {fmt::format("at {:.1f},{:.1f} the ground is drawn {:+.3f} m from where a player stands",
                                   drawn.x_m, drawn.z_m, gap_m),
                       pixel};
        });
    return finding;
}

std::optional<Finding> find_buried_walker(const WalkState& walker, const TilePyramid& tiles) {
    const std::optional<Ground> ground = tiles.ground_at(walker.feet.ground());
    if (!ground || walker.feet.y_m >= ground->height_m - walker_tolerance_m) return std::nullopt;
    return Finding{fmt::format("at {:.1f},{:.1f} the walker is {:.3f} m under the surface", walker.feet.x_m,
                               walker.feet.z_m, ground->height_m - walker.feet.y_m)};
}

}  // namespace fellwalk
