#include "client/app/hud.hpp"

#include <SDL_keyboard.h>

namespace fellwalk {
namespace {

constexpr double notice_s = 5;
constexpr double unnoticed_s = 0.3;  // A shorter wait is not worth a message.
constexpr ImGuiWindowFlags plain = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoMove;

void show_progress(int done, int total, float width) {
    ImGui::ProgressBar(float(done) / float(std::max(total, 1)), {width, 4}, "");
}

void show_keys() {
    // Keys are bound by their place, and named as this keyboard labels them.
    const auto name = [](SDL_Scancode key) { return std::string(SDL_GetKeyName(SDL_GetKeyFromScancode(key))); };
    show_text("{}{}{}{} walk   Shift run   Space jump   Mouse or arrows look", name(SDL_SCANCODE_W),
              name(SDL_SCANCODE_A), name(SDL_SCANCODE_S), name(SDL_SCANCODE_D));
    show_text("{} fly (Space up, {} down)   {} edit   Esc free the mouse", name(SDL_SCANCODE_F), name(SDL_SCANCODE_C),
              name(SDL_SCANCODE_E));
    show_text("F1 overlays   F11 fullscreen   {} these keys   Ctrl+Q quit", name(SDL_SCANCODE_H));
}

}  // namespace

std::string_view describe(SessionState state) {
    switch (state) {
        case SessionState::connecting:
            return "Connecting...";
        case SessionState::loading:
            return "Loading the land...";
        case SessionState::waiting_for_land:
            return "Waiting for the ground here to arrive...";
        case SessionState::waiting_for_server:
            return "The server is not answering...";
        case SessionState::reconnecting:
            return "Connection lost. Reconnecting...";
        default:
            return "";
    }
}

void Hud::announce(std::string notice) {
    notice_ = std::move(notice);
    notice_left_s_ = notice_s;
}

void Hud::show(const Game& game, double elapsed_s) {
    const SessionState state = game.session().state();
    const StreamProgress& progress = game.session().progress();
    time_held_s_ = state == SessionState::playing ? 0 : time_held_s_ + elapsed_s;
    time_streaming_s_ = progress.complete() ? 0 : time_streaming_s_ + elapsed_s;
    time_playing_s_ += game.is_ready() ? elapsed_s : 0;
    notice_left_s_ -= elapsed_s;

    if (!game.is_ready() || time_held_s_ > unnoticed_s) {
        show_panel(
            "state", {0.5F, 0.45F},
            [&] {
                ImGui::SetWindowFontScale(2);
                show_text("{}", describe(state));
                if (state == SessionState::loading)
                    show_progress(progress.held_to_play, progress.wanted_to_play, ImGui::GetItemRectSize().x);
            },
            plain);
    } else if (time_streaming_s_ > 3 * unnoticed_s) {
        show_panel(
            "streaming", {1, 1},
            [&] {
                show_text("Land: {} of {} tiles", progress.held, progress.wanted);
                show_progress(progress.held, progress.wanted, 160);
            },
            plain);
    }
    if (game.is_ready() && shows_keys_.value_or(time_playing_s_ < opening_hint_s))
        show_panel("keys", {0.5F, 1}, show_keys, plain);
    if (notice_left_s_ <= 0 && game.shader_error().empty()) return;
    show_panel(
        "notice", {0.5F, 0},
        [&] {
            ImGui::PushTextWrapPos(0.7F * ImGui::GetIO().DisplaySize.x);
            if (notice_left_s_ > 0) show_text("{}", notice_);
            if (!game.shader_error().empty()) show_text("{}", game.shader_error());
            ImGui::PopTextWrapPos();
        },
        plain);
}

}  // namespace fellwalk
