// The contents of the overlays' panels. Call them inside show_panel, once the game is ready.
#pragma once

#include "client/app/game.hpp"
#include "client/menus/picture.hpp"

namespace fellwalk {

void show_frame_panel(const Game& game);
void show_settings_panel(Game& game);
void show_pages_panel(const Game& game);
void show_physics_panel(const Game& game);

void label_tiles(const Game& game);
void outline_frustum(const Camera& camera, const Camera& frozen);

class StreamingPanel {
public:
    void show(Game& game, double elapsed_s);

private:
    void sample(const Session& session, double elapsed_s);

    std::vector<float> kilobytes_per_s_, round_trips_ms_;
    std::optional<uint64_t> sampled_bytes_;
    double since_sample_s_ = 0;
};

class InspectorPanel {
public:
    void show(const Game& game);

private:
    std::optional<WorldPos> place_;  // It stays while the pointer is over a panel.
    std::pair<TileKey, uint64_t> shown_;
    std::vector<Texture> images_;
};

}  // namespace fellwalk
