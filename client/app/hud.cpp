#include "client/app/hud.hpp"

#include "client/input/bindings.hpp"
#include "client/menus/theme.hpp"

namespace fellwalk {
namespace {

constexpr double least_notice_s = 3, reading_bytes_per_s = 20;
constexpr double longest_counted_frame_s = 0.25;  // A stall must not use up the time for reading.
constexpr size_t max_notices = 3;
constexpr double unnoticed_s = 0.3;  // A shorter wait is not worth a message.

std::vector<KeyHint> hints_for(const Bindings& keys) {
    const auto key = [&](Action action) { return keys.label_of(action); };
    return {{fmt::format("{} {} {} {}", key(Action::forward), key(Action::left), key(Action::back), key(Action::right)),
             "Walk"},
            {key(Action::run), "Run"},
            {key(Action::jump), "Jump"},
            {key(Action::fly), "Fly"},
            {key(Action::view), "View"},
            {key(Action::map), "Map"},
            {key(Action::chat), "Chat"},
            {key(Action::edit), "Edit"},
            {"Esc", "Menu"}};
}

std::vector<KeyHint> hints_for_pad() {
    return {{"Sticks", "Walk and look"},
            {"Trigger", "Run"},
            {"A", "Jump"},
            {"Y", "Fly"},
            {"R3", "View"},
            {"Back", "Map"},
            {"Up", "Chat"},
            {"Left", "Edit"},
            {"Start", "Menu"}};
}

double share_of(int done, int total) {
    return double(done) / std::max(total, 1);
}

}  // namespace

std::string_view describe(SessionState state) {
    switch (state) {
        case SessionState::connecting:
            return "Connecting…";
        case SessionState::loading:
            return "Loading the land…";
        case SessionState::waiting_for_land:
            return "Waiting for the ground here to arrive…";
        case SessionState::waiting_for_server:
            return "The server is not answering…";
        case SessionState::reconnecting:
            return "Connection lost. Reconnecting…";
        default:
            return "";
    }
}

void Hud::announce(std::string notice) {
    notice = printable(std::move(notice));
    std::erase_if(notices_, [&](const Notice& shown) { return shown.text == notice; });
    if (notices_.size() == max_notices) notices_.erase(notices_.begin());
    const double reading_s = least_notice_s + double(notice.size()) / reading_bytes_per_s;
    notices_.push_back({std::move(notice), reading_s});
}

void Hud::tell(const Result<std::string>& news) {
    announce(news ? *news : news.error().message);
    fmt::print(stderr, "{}\n", notices_.back().text);
}

void Hud::show_state(const Game& game, double elapsed_s) {
    const SessionState state = game.session().state();
    const StreamProgress& progress = game.session().progress();
    time_held_s_ = state == SessionState::playing ? 0 : time_held_s_ + elapsed_s;
    time_streaming_s_ = progress.complete() ? 0 : time_streaming_s_ + elapsed_s;

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (!game.is_ready() || time_held_s_ > unnoticed_s) {
        const ImVec2 foot(window.x / 2, 0.45F * window.y);
        draw_caption(list, foot, describe(state), {Type::heading, colours::text, {0.5F, 1}});
        if (state == SessionState::loading) {
            const float width = size_of(describe(state), Type::heading).x;
            draw_progress(list, foot + ImVec2(-width / 2, 0.4F * em()), width,
                          share_of(progress.held_to_play, progress.wanted_to_play));
        }
    } else if (time_streaming_s_ > 3 * unnoticed_s) {
        const float width = 5 * em();
        draw_progress(list, window - ImVec2(width + 0.8F * em(), 0.6F * em()), width,
                      share_of(progress.held, progress.wanted));
    }
    if (!game.shader_error().empty())
        draw_caption(list, {em(), 0.3F * window.y}, game.shader_error(),
                     {Type::small, colours::warning, {0, 0}, 0.7F * window.x});
}

void Hud::show_keys(const Bindings& keys, bool uses_pad, double elapsed_s) {
    time_playing_s_ += std::min(elapsed_s, longest_counted_frame_s);
    if (shows_keys_.value_or(time_playing_s_ < opening_hint_s))
        draw_key_hints(*ImGui::GetBackgroundDrawList(), uses_pad ? hints_for_pad() : hints_for(keys));
}

void Hud::show_notices(bool is_under_menu, double elapsed_s) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    // They run down from the compass, or up from the foot of the menu.
    ImVec2 edge = is_under_menu ? ImVec2(window.x / 2 + 6 * em(), window.y - em()) : ImVec2(window.x / 2, 4.2F * em());
    for (Notice& notice : notices_) {
        notice.left_s -= std::min(elapsed_s, longest_counted_frame_s);
        const Lettering lettering{Type::body,
                                  faded(colours::text, float(2 * notice.left_s)),
                                  {0.5F, is_under_menu ? 1.0F : 0.0F},
                                  window.x - 19 * em()};
        const float height = draw_caption(*ImGui::GetForegroundDrawList(), edge, notice.text, lettering) + 0.2F * em();
        edge.y += is_under_menu ? -height : height;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.left_s <= 0; });
}

}  // namespace fellwalk
