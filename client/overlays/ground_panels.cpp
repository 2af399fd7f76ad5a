// The panels about the ground: under the player's feet, and under the pointer.
#include <glm/trigonometric.hpp>

#include "client/overlays/panels.hpp"

namespace fellwalk {
namespace {

constexpr ImU32 green = IM_COL32(90, 240, 110, 255), red = IM_COL32(255, 80, 60, 255);

// A cross on the ground with its normal: green where a walker can climb.
void mark_ground(const Camera& camera, GroundPos place, const Ground& ground) {
    const ImU32 colour = ground.slope() <= max_walkable_slope ? green : red;
    const auto at = [&](double east_m, double south_m) {
        return WorldPos{place.x_m + east_m, ground.height_m + ground.rise_east * east_m + ground.rise_south * south_m,
                        place.z_m + south_m};
    };
    draw_world_line(camera, at(-0.2, 0), at(0.2, 0), colour);
    draw_world_line(camera, at(0, -0.2), at(0, 0.2), colour);
    const double length_m = 0.5 / std::hypot(1, ground.slope());
    draw_world_line(
        camera, at(0, 0),
        {place.x_m - ground.rise_east * length_m, ground.height_m + length_m, place.z_m - ground.rise_south * length_m},
        colour);
}

// Compares the depth buffer with the physics, at a pixel in the lower middle of the picture.
void show_drawn_height(const Camera& camera, const TilePyramid& tiles) {
    const int column = camera.width_px / 2, row = camera.height_px * 7 / 8;
    float depth = 1;
    glReadPixels(column, camera.height_px - 1 - row, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    const glm::vec2 pixel(float(column) + 0.5F, float(row) + 0.5F);
    const WorldPos drawn = camera.ray_through(pixel).at(depth < 1 ? camera.distance_at(pixel, depth) : 0);
    const std::optional<Ground> ground = depth < 1 ? tiles.ground_at(drawn.ground()) : std::nullopt;
    if (!ground) return show_text("Look down to compare drawn and physical ground.");
    mark_ground(camera, drawn.ground(), *ground);
    show_text("At the mark: drawn {:.3f} m, physical {:.3f} m ({:+.0f} mm)", drawn.y_m, ground->height_m,
              1e3 * (drawn.y_m - ground->height_m));
}

// North up and opaque, with heights stretched over the tile's own range, for the eye only.
std::vector<Texture> pictures_of(const Tile& tile) {
    const auto [low, high] = std::ranges::minmax(tile.heights.values());
    std::vector<Image> images{Image::from(tile.key.samples(), [&, from = low, to = high](int x, int z) {
        const auto grey = uint8_t(255 * (tile.heights(x, z) - from) / std::max(1, to - from));
        return Rgba{grey, grey, grey, 255};
    })};
    for (const Splat& splat : tile.splats) {
        if (splat.empty()) continue;
        images.push_back(Image::from(splat.rect(), [&](int x, int z) {
            const Rgba weights = splat(x, z);
            const auto with_fourth = [&](int channel) { return uint8_t(std::min(255, weights[channel] + weights[3])); };
            return Rgba{with_fourth(0), with_fourth(1), with_fourth(2), 255};
        }));
    }
    std::vector<Texture> textures(images.size());
    for (size_t index = 0; index < images.size(); ++index) {
        upload_image(0, textures[index], images[index]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    return textures;
}

}  // namespace

void show_physics_panel(const Game& game) {
    const Session& session = game.session();
    const WalkState& state = session.player().state();
    show_text("Feet {:.3f}, {:.3f}, {:.3f}: {}", state.feet.x_m, state.feet.y_m, state.feet.z_m,
              state.on_ground ? "on the ground" : "in the air");
    if (const std::optional<Ground> ground = session.tiles().ground_at(state.feet.ground())) {
        const double length = std::hypot(1, ground->slope());
        show_text("Contact at {:.3f} m, normal {:.2f}, {:.2f}, {:.2f}", ground->height_m, -ground->rise_east / length,
                  1 / length, -ground->rise_south / length);
        show_text("Slope {:.0f} degrees: {}", glm::degrees(std::atan(ground->slope())),
                  ground->slope() <= max_walkable_slope ? "walkable" : "too steep to climb");
        mark_ground(game.camera(), state.feet.ground(), *ground);
    }
    show_drawn_height(game.camera(), session.tiles());
    show_text("Largest correction from the server: {:.3f} m", session.player().largest_correction_m());
}

void InspectorPanel::show(const Game& game) {
    const TilePyramid& tiles = game.session().tiles();
    if (!ImGui::GetIO().WantCaptureMouse) place_ = pointed_ground(game.camera(), tiles);
    const Tile* tile = place_ ? tiles.finest_tile_at(place_->ground()) : nullptr;
    if (tile == nullptr) return show_text("Point at the land.");
    const std::pair version(tile->key, tiles.find(tile->key)->revision);
    if (std::exchange(shown_, version) != version) images_ = pictures_of(*tile);

    const double cell_m = tiles.shape().cell_m(tile->key.level);
    const SampleRect samples = tile->key.samples();
    const int x = std::clamp(int(std::lround(place_->x_m / cell_m)), samples.west, samples.east);
    const int z = std::clamp(int(std::lround(place_->z_m / cell_m)), samples.north, samples.south);
    draw_world_label(game.camera(), *place_, IM_COL32_WHITE, "+");
    show_text("Point {:.2f}, {:.2f}, {:.2f}", place_->x_m, place_->y_m, place_->z_m);
    show_text("Tile {}, sample {}, {}", tile->key.name(), x - samples.west, z - samples.north);
    const uint16_t step = tile->heights(x, z);
    show_text("height  R {} G {}: step {}, {:.3f} m", step >> 8, step & 255, step, tiles.shape().range.metres(step));
    for (size_t index = 0; index < tile->splats.size(); ++index) {
        const Rgba weights = tile->splats[index].empty() ? Rgba{} : tile->splats[index](x, z);
        show_text("splat{}  R {} G {} B {} A {}", index, weights[0], weights[1], weights[2], weights[3]);
    }
    for (const Texture& image : images_) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::Image(texture_id(image), {tile_samples, tile_samples});
        ImGui::GetWindowDrawList()->AddCircle({corner.x + float(x - samples.west), corner.y + float(z - samples.north)},
                                              4, IM_COL32(255, 235, 0, 255));
        ImGui::SameLine();
    }
}

}  // namespace fellwalk
