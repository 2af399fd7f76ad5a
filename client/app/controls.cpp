#include "client/app/controls.hpp"

#include <glm/geometric.hpp>

namespace fellwalk {
namespace {

constexpr double degrees_per_count = 0.12;
constexpr double key_turn_degrees_per_s = 100;

void turn_by(Look& look, double right_degrees, double up_degrees) {
    const double heading = look.heading_degrees + right_degrees;
    look = {heading - 360 * std::floor(heading / 360),
            std::clamp(look.pitch_degrees + up_degrees, -Look::max_pitch_degrees, Look::max_pitch_degrees)};
}

}  // namespace

WalkInput input_toward(const Look& look, double forward, double right, double up, bool fly) {
    glm::vec3 wish = float(forward) * direction_of(look.heading_degrees, fly ? look.pitch_degrees : 0) +
                     float(right) * direction_of(look.heading_degrees + 90, 0) + glm::vec3(0, fly ? up : 0, 0);
    wish *= WalkInput::full / std::max(1.0F, glm::length(wish));
    return {.east = int8_t(std::lround(wish.x)),
            .up = int8_t(std::lround(wish.y)),
            .south = int8_t(std::lround(wish.z)),
            .fly = fly};
}

void Controls::handle(const SDL_Event& event, Look& look) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        // With Ctrl, a key is a shortcut.
        const bool pressed = event.type == SDL_KEYDOWN && (event.key.keysym.mod & KMOD_CTRL) == 0;
        const SDL_Scancode key = event.key.keysym.scancode;
        held_[key] = pressed;
        if (!pressed || event.key.repeat != 0) return;
        jump_tapped_ |= key == SDL_SCANCODE_SPACE;
        flying ^= key == SDL_SCANCODE_F;
    } else if (event.type == SDL_MOUSEMOTION && steering_ && !std::exchange(skips_motion_, false)) {
        turn_by(look, event.motion.xrel * degrees_per_count, -event.motion.yrel * degrees_per_count);
    } else if (event.type == SDL_WINDOWEVENT && (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                                                 event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED)) {
        // Keys that are let go in another window are never reported.
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) held_.reset();
        skips_motion_ = true;
    }
}

void Controls::set_steering(bool steering) {
    skips_motion_ |= std::exchange(steering_, steering) != steering;
}

void Controls::turn(Look& look, double elapsed_s) const {
    const double degrees = key_turn_degrees_per_s * elapsed_s;
    turn_by(look, degrees * axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT),
            degrees * axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN));
}

WalkInput Controls::input(const Look& look) const {
    WalkInput input = input_toward(look, axis(SDL_SCANCODE_W, SDL_SCANCODE_S), axis(SDL_SCANCODE_D, SDL_SCANCODE_A),
                                   axis(SDL_SCANCODE_SPACE, SDL_SCANCODE_C), flying);
    input.run = held_[SDL_SCANCODE_LSHIFT] || held_[SDL_SCANCODE_RSHIFT];
    input.jump = jump_tapped_ || held_[SDL_SCANCODE_SPACE];
    return input;
}

}  // namespace fellwalk
