// Brushes under the mouse pointer. A stroke sends the same commands as `fellwalk-world edit`.
#pragma once

#include <SDL_events.h>

#include <random>

#include "client/app/hud.hpp"

namespace fellwalk {

class EditorMode {
public:
    void handle(const SDL_Event& event, Session& session);

    // Shows the panel and the ring, and applies the brush while the button is down.
    void show(Game& game, double elapsed_s);

    void end_stroke() { pressed_ = false; }

private:
    void show_tools(Session& session);
    void dab(Session& session, WorldPos place);

    Brush brush_{.radius_m = 16, .material = 1};
    float strength_ = 0.5F;
    bool pressed_ = false, clicked_ = false;
    int64_t stroke_ = 0;
    double since_dab_s_ = 0;
    std::mt19937_64 random_{std::random_device{}()};
};

// Tells the player of any edit that the server refused or clamped.
void announce_outcomes(Session& session, Hud& hud);

}  // namespace fellwalk
