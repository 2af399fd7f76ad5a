#include "client/hud/chat.hpp"

#include <spdlog/spdlog.h>

#include "client/input/text_editing.hpp"
#include "client/menus/form.hpp"
#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_lines = 200, recent_lines = 6;
constexpr double shown_s = 12, fading_s = 1;
constexpr float width_ems = 22, margin_ems = 0.8F, box_ems = 1.6F, foot_ems = 4.2F;  // The key hints lie below.

ImVec2 box_corner() {
    return {std::round(margin_ems * em()), std::round(ImGui::GetIO().DisplaySize.y - foot_ems * em())};
}

}  // namespace

void Chat::follow(Session& session, double elapsed_s) {
    time_s_ += elapsed_s;
    for (ChatLine& line : session.take_chat()) add(std::move(line));
}

void Chat::add(ChatLine line) {
    spdlog::info("chat: <{}> {}", printable(line.speaker), printable(line.text));
    lines_.push_front({std::move(line), time_s_});
    if (lines_.size() > max_lines) lines_.pop_back();
}

void Chat::show_recent() const {
    draw_lines(recent_lines, true);
}

bool Chat::show_open(Session& session, const Press& press) {
    edit_text(draft_, caret_, press, max_chat_bytes);
    const int scroll = int(press.key == MenuKey::up || press.key == MenuKey::more) -
                       int(press.key == MenuKey::down || press.key == MenuKey::less) + int(ImGui::GetIO().MouseWheel);
    scrolled_ = size_t(std::clamp(int(scrolled_) + scroll, 0, std::max(0, int(lines_.size()) - 1)));
    draw_lines(max_lines, false);
    draw_text_box(*ImGui::GetBackgroundDrawList(), box_corner(), box_corner() + ImVec2(width_ems, box_ems) * em(),
                  draft_, {max_chat_bytes, "Say something to everyone"}, caret_);
    if (press.key != MenuKey::accept && press.key != MenuKey::back) return true;
    scrolled_ = 0;
    if (press.key == MenuKey::accept && draft_.find_first_not_of(' ') != std::string::npos) {
        if (const Result<> said = session.say(draft_); !said) {
            add({"", as_sentence(said.error().message)});
            return true;
        }
    }
    draft_.clear();
    return false;
}

// The speaker has a colour and a column of their own, so that no text can pass for another's line.
void Chat::draw_lines(size_t most, bool fades) const {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 padding(std::round(0.4F * em()), std::round(0.12F * em()));
    ImVec2 foot = box_corner() - ImVec2(0, std::round(0.3F * em()));
    const size_t first = fades ? 0 : scrolled_;
    for (size_t index = first; index < std::min(lines_.size(), first + most); ++index) {
        const ChatLine& line = lines_[index].said;
        const auto opacity = float(fades ? ramp(shown_s, shown_s - fading_s, time_s_ - lines_[index].time_s) : 1);
        const float indent = line.speaker.empty() ? 0 : size_of(line.speaker).x + 0.5F * em();
        const float wrap_width = std::max(width_ems * em() - indent - 2 * padding.x, 8 * em());
        const ImVec2 size = size_of(line.text, Type::body, wrap_width) + ImVec2(indent, 0) + padding * 2;
        foot.y -= size.y;
        if (opacity == 0 || foot.y < 3 * em()) return;
        list.AddRectFilled(foot, foot + size, faded(colours::shade, opacity), 0.2F * em());
        draw_text(list, foot + padding, line.speaker, {.colour = faded(colours::others, opacity)});
        draw_text(list, foot + padding + ImVec2(indent, 0), line.text,
                  {.colour = faded(line.speaker.empty() ? colours::accent : colours::text, opacity),
                   .wrap_width = wrap_width});
        foot.y -= 2;
    }
}

}  // namespace fellwalk
