// Brushes and object tools under the mouse pointer. A stroke sends the same commands as `fellwalk-world edit`.
#pragma once

#include <SDL_events.h>

#include <random>

#include "client/app/hud.hpp"

namespace fellwalk {

class EditorMode {
public:
    void handle(const SDL_Event& event, Session& session);

    // Returns whether the gamepad's button is the editor's.
    bool press_pad(int button, Session& session);

    // Shows the panel and the ring, and applies the brush while the button is down.
    void show(Game& game, double elapsed_s);

    void end_stroke() { pressed_ = false; }

private:
    // The brushes come first, in their own order.
    enum class Tool { raise, lower, smooth, flatten, noise, paint, place, turn, scatter, remove };

    void begin_stroke();
    void show_tools(Session& session);
    void show_options(const Outdoors& outdoors, double spacing_m);
    Edit edit_at(WorldPos place, const WorldShape& shape, const Outdoors& outdoors);
    Brush brush_at(WorldPos place, const WorldShape& shape, const Outdoors& outdoors);

    Tool tool_ = Tool::raise;
    double radius_m_ = 16;
    float strength_ = 0.5F;
    size_t material_ = 1, kind_ = 0;  // Places in the world's lists.
    float heading_degrees_ = 0, turn_degrees_ = 45, per_hectare_ = 200;
    std::array<float, 2> tilt_degrees_{};  // About x and z.
    bool random_heading_ = true, only_kind_ = false;

    uint32_t seed_ = 0;              // Of the stroke.
    std::optional<double> start_m_;  // The height at which the stroke began.
    bool pressed_ = false, clicked_ = false;
    int64_t stroke_ = 0;
    double since_dab_s_ = 0;
    std::mt19937_64 random_{std::random_device{}()};
};

// Tells the player of any edit that the server refused or clamped.
void announce_outcomes(Session& session, Hud& hud);

}  // namespace fellwalk
