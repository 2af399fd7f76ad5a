#include "client/app/controls.hpp"

#include <glm/geometric.hpp>

#include <utility>

#include "client/app/graphics_settings.hpp"
#include "client/input/gamepads.hpp"
#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double degrees_per_count = 0.12;
constexpr double key_turn_degrees_per_s = 100, stick_turn_degrees_per_s = 160;
constexpr double dead_zone = 0.2, full_tilt = 0.95, trigger_pull = 0.3;

void turn_by(Look& look, double right_degrees, double up_degrees) {
    const double heading = look.heading_degrees + right_degrees;
    look = {heading - 360 * std::floor(heading / 360),
            std::clamp(look.pitch_degrees + up_degrees, -Look::max_pitch_degrees, Look::max_pitch_degrees)};
}

// Right and down. The dead zone is round, so that it bends no direction.
glm::dvec2 stick_of(double right, double down) {
    const double tilt = std::hypot(right, down);
    return tilt > dead_zone ? glm::dvec2(right, down) * (ramp(dead_zone, full_tilt, tilt) / tilt) : glm::dvec2(0);
}

}  // namespace

WalkInput input_toward(const Look& look, double forward, double right, double up, bool fly) {
    glm::vec3 wish = float(forward) * direction_of(look.heading_degrees, fly ? look.pitch_degrees : 0) +
                     float(right) * direction_of(look.heading_degrees + 90, 0) + glm::vec3(0, fly ? up : 0, 0);
    wish *= WalkInput::full / std::max(1.0F, glm::length(wish));
    // A swimmer's `up` is apart from the rest, or holding the jump key would slow a walker down.
    return {.east = int8_t(std::lround(wish.x)),
            .up = int8_t(std::lround(fly ? wish.y : up * WalkInput::full)),
            .south = int8_t(std::lround(wish.z)),
            .fly = fly};
}

std::optional<Action> Controls::handle(const SDL_Event& event, Look& look) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        const std::optional<Action> action = bindings.action_of(event.key.keysym.scancode);
        const bool is_down = event.type == SDL_KEYDOWN && !is_shortcut(event.key.keysym);
        if (event.key.repeat == 0) return hold(action, is_down);
        if (action) held_[size_t(*action)] = is_down;  // It may have gone down under a menu.
    }
    if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP)
        return hold(action_of_button(event.cbutton.button), event.type == SDL_CONTROLLERBUTTONDOWN);
    if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis < axes_.size()) {
        axes_[event.caxis.axis] = share_of(event.caxis);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        release_all();
    } else if (event.type == SDL_MOUSEMOTION && steering_ && !std::exchange(skips_motion_, false)) {
        steer(look, event.motion.xrel * degrees_per_count, event.motion.yrel * degrees_per_count);
    } else if (event.type == SDL_WINDOWEVENT && (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                                                 event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED)) {
        // Keys that are let go in another window are never reported.
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) release_all();
        skips_motion_ = true;
    }
    return std::nullopt;
}

std::optional<Action> Controls::hold(std::optional<Action> action, bool is_down) {
    if (action) held_[size_t(*action)] = is_down;
    if (!is_down) return std::nullopt;
    jump_tapped_ |= action == Action::jump;
    flying ^= action == Action::fly;
    return action;
}

// With Ctrl, unless the player has given Ctrl an action of its own.
bool Controls::is_shortcut(const SDL_Keysym& key) const {
    return ((key.mod & KMOD_LCTRL) != 0 && !bindings.action_of(SDL_SCANCODE_LCTRL)) ||
           ((key.mod & KMOD_RCTRL) != 0 && !bindings.action_of(SDL_SCANCODE_RCTRL));
}

void Controls::set_steering(bool steering) {
    skips_motion_ |= std::exchange(steering_, steering) != steering;
}

void Controls::release_all() {
    held_.reset();
    axes_ = {};
}

void Controls::steer(Look& look, double right_degrees, double down_degrees) const {
    turn_by(look, look_speed * right_degrees, look_speed * (inverts_look ? down_degrees : -down_degrees));
}

void Controls::turn(Look& look, double elapsed_s) const {
    const double degrees = key_turn_degrees_per_s * elapsed_s;
    turn_by(look, degrees * axis(Action::look_right, Action::look_left),
            degrees * axis(Action::look_up, Action::look_down));
    // Squared, for fine aim near the middle.
    const glm::dvec2 stick = stick_of(axes_[SDL_CONTROLLER_AXIS_RIGHTX], axes_[SDL_CONTROLLER_AXIS_RIGHTY]);
    const glm::dvec2 turned = stick * (glm::length(stick) * stick_turn_degrees_per_s * elapsed_s);
    steer(look, turned.x, turned.y);
}

WalkInput Controls::input(const Look& look) const {
    const glm::dvec2 stick = stick_of(axes_[SDL_CONTROLLER_AXIS_LEFTX], axes_[SDL_CONTROLLER_AXIS_LEFTY]);
    WalkInput input =
        input_toward(look, axis(Action::forward, Action::back) - stick.y, axis(Action::right, Action::left) + stick.x,
                     axis(Action::jump, Action::sink), flying);
    input.run = is_held(Action::run) || std::max(axes_[SDL_CONTROLLER_AXIS_TRIGGERLEFT],
                                                 axes_[SDL_CONTROLLER_AXIS_TRIGGERRIGHT]) > trigger_pull;
    input.jump = jump_tapped_ || is_held(Action::jump);
    return input;
}

}  // namespace fellwalk
