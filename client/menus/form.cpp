#include "client/menus/form.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/input/text_editing.hpp"

namespace fellwalk {
namespace {

constexpr float row_ems = 1.62F, inset_ems = 0.7F;
constexpr float label_share = 0.42F;  // Of a row's width. The control has the rest.

ImDrawList& canvas() {
    return *ImGui::GetWindowDrawList();
}

int direction_of(MenuKey key) {
    return int(key == MenuKey::right) - int(key == MenuKey::left);
}

void draw_chevron(ImVec2 centre, float toward, ImU32 colour) {
    const float size = 0.24F * em();
    canvas().PathLineTo(centre + ImVec2(-toward * size / 2, -size));
    canvas().PathLineTo(centre + ImVec2(toward * size / 2, 0));
    canvas().PathLineTo(centre + ImVec2(-toward * size / 2, size));
    canvas().PathStroke(colour, 0, 0.1F * em());
}

}  // namespace

void Form::begin(const Press& press, bool has_focus, float width) {
    press_ = has_focus ? press : Press{};
    has_focus_ = has_focus;
    width_ = width;
    const int step = int(press_.key == MenuKey::down) - int(press_.key == MenuKey::up);
    if (step != 0 && count_ > 0) focus_on((focus_ + step + count_) % count_);
    count_ = 0;
    was_typing_ = std::exchange(is_typing_, false);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
}

void Form::end() {
    ImGui::PopStyleVar();
    focus_ = std::clamp(focus_, 0, std::max(0, count_ - 1));
}

void Form::focus_on(int row) {
    focus_ = row;
    caret_ = std::string::npos;
    reveals_focus_ = true;
    press_ = {};
}

Form::Row Form::add_row(bool is_field) {
    const int index = count_++;
    ImGui::PushID(index);
    const bool is_clicked = ImGui::InvisibleButton("row", {std::max(width_, 1.0F), std::round(row_ems * em())});
    ImGui::PopID();
    const ImVec2 moved = ImGui::GetIO().MouseDelta, from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    // A passing pointer neither starts typing nor ends it.
    const bool is_pointed_at = ImGui::IsItemHovered() && (moved.x != 0 || moved.y != 0) && !is_field && !was_typing_;
    if ((is_pointed_at || ImGui::IsItemActivated()) && focus_ != index) {
        focus_on(index);
        reveals_focus_ = false;
    }
    const bool has_focus = has_focus_ && focus_ == index;
    if (has_focus && std::exchange(reveals_focus_, false)) {
        const float top = ImGui::GetWindowPos().y, bottom = top + ImGui::GetWindowHeight();
        if (from.y < top + 3 * em() || to.y > bottom - 2 * em()) ImGui::SetScrollHereY();
    }
    return {from,
            to,
            has_focus,
            ImGui::IsItemHovered(),
            is_clicked,
            ImGui::IsItemActive(),
            has_focus ? press_.key : MenuKey::none};
}

Form::Row Form::add_labelled_row(std::string_view label, ImU32 colour, bool is_field) {
    Row row = add_row(is_field);
    if (row.has_focus || row.is_hovered)
        canvas().AddRectFilled(row.from, row.to, faded(colours::highlight, row.has_focus ? 1 : 0.5F), 0.25F * em());
    if (row.has_focus) {
        canvas().AddRectFilled(row.from + ImVec2(0, 0.35F * em()), {row.from.x + 0.16F * em(), row.to.y - 0.35F * em()},
                               colours::accent, em());
    }
    draw_text(canvas(), {row.from.x + inset_ems * em(), row.middle()}, label, {Type::body, colour, {0, 0.5F}});
    // What is left is the control's.
    row.from.x += label_share * width_;
    row.to.x -= inset_ems * em();
    return row;
}

bool Form::button(std::string_view label, std::string_view detail, bool is_current) {
    const Row row = add_labelled_row(label, is_current ? colours::accent : colours::text);
    draw_text(canvas(), {row.to.x, row.middle()}, detail, {Type::small, colours::muted, {1, 0.5F}});
    return row.is_chosen();
}

bool Form::main_button(std::string_view label) {
    ImGui::Dummy({0, 0.6F * em()});
    const Row row = add_row();
    const bool is_lit = row.has_focus || row.is_hovered;
    const ImVec2 inset(inset_ems * em(), 0), from = row.from + inset, to = row.to - inset;
    if (is_lit) canvas().AddRectFilled(from, to, colours::accent, 0.3F * em());
    canvas().AddRect(from, to, colours::accent, 0.3F * em(), 0, 0.07F * em());
    draw_text(canvas(), (from + to) * 0.5F, label, {Type::body, is_lit ? colours::ink : colours::accent, {0.5F, 0.5F}});
    return row.is_chosen();
}

bool Form::field(std::string_view label, std::string& text, const Field& field) {
    const Row row = add_labelled_row(label, colours::text, true);
    if (row.has_focus) edit_text(text, caret_, press_, field.max_bytes);
    is_typing_ |= row.has_focus;
    const ImVec2 gap(0, 0.16F * em());
    draw_text_box(canvas(), row.from + gap, row.to - gap, text, field,
                  row.has_focus ? std::optional(caret_) : std::nullopt);
    return row.key == MenuKey::accept;
}

bool Form::toggle(std::string_view label, bool& value) {
    const Row row = add_labelled_row(label);
    const bool flips = row.is_chosen() || direction_of(row.key) == (value ? -1 : 1);
    value ^= flips;
    const float radius = 0.46F * em();
    const ImVec2 off(row.to.x - 3 * radius, row.middle()), on(row.to.x - radius, row.middle()), corner(radius, radius);
    canvas().AddRectFilled(off - corner, on + corner, value ? colours::accent : colours::groove, radius);
    canvas().AddCircleFilled(value ? on : off, 0.72F * radius, value ? colours::ink : colours::text);
    return flips;
}

bool Form::slider(std::string_view label, double& value, const Span& span, std::string_view shown) {
    const Row row = add_labelled_row(label);
    const float start = row.from.x + 0.35F * em(), length = std::max(1.0F, row.to.x - 3.8F * em() - start);
    const double range = span.greatest - span.least, before = value;
    const bool is_dragged = row.is_held && ImGui::IsMousePosValid() && ImGui::GetIO().MouseClickedPos[0].x > row.from.x;
    if (is_dragged || direction_of(row.key) != 0) {
        const double wanted = is_dragged ? span.least + range * (ImGui::GetMousePos().x - start) / length
                                         : value + span.step * direction_of(row.key);
        value = std::clamp(span.step * std::round(wanted / span.step), span.least, span.greatest);
    }
    const double share = (value - span.least) / range;
    draw_progress(canvas(), {start, row.middle() - 0.1F * em()}, length, share);
    canvas().AddCircleFilled({start + length * float(share), row.middle()}, 0.33F * em(), colours::text);
    draw_text(canvas(), {row.to.x, row.middle()}, shown, {.anchor = {1, 0.5F}});
    return value != before;
}

int Form::stepper(std::string_view label, std::string_view shown) {
    const Row row = add_labelled_row(label);
    const float centre = (row.from.x + row.to.x) / 2, pointer = ImGui::GetMousePos().x;
    const ImU32 colour = row.has_focus ? colours::accent : colours::muted;
    draw_chevron({row.from.x + 0.5F * em(), row.middle()}, -1, colour);
    draw_chevron({row.to.x - 0.5F * em(), row.middle()}, 1, colour);
    draw_text(canvas(), {centre, row.middle()}, shown, {.anchor = {0.5F, 0.5F}});
    if (row.is_clicked && pointer > row.from.x - em() && pointer < (row.from.x + centre) / 2) return -1;
    return row.is_chosen() ? 1 : direction_of(row.key);
}

void Form::heading(std::string_view text) const {
    note(text, colours::text, Type::heading);
}

void Form::section(std::string_view text) const {
    ImGui::Dummy({0, 0.35F * em()});
    note(text, colours::accent);
}

void Form::note(std::string_view text, ImU32 colour, Type type) const {
    const ImVec2 inset(inset_ems * em(), std::round(0.25F * em()));
    const float wrap_width = width_ - 2 * inset.x;
    draw_text(canvas(), ImGui::GetCursorScreenPos() + inset, text, {type, colour, {0, 0}, wrap_width});
    ImGui::Dummy({width_, size_of(text, type, wrap_width).y + 3 * inset.y});
}

void draw_text_box(ImDrawList& list, ImVec2 from, ImVec2 to, const std::string& text, const Field& field,
                   std::optional<size_t> caret) {
    const auto shown = [&](const std::string& part) { return field.is_secret ? masked(part) : part; };
    const float inset = 0.4F * em(), before_caret = caret ? size_of(shown(text.substr(0, *caret))).x : 0;
    const ImVec2 start(std::min(from.x + inset, to.x - inset - before_caret), (from.y + to.y) / 2);
    list.AddRectFilled(from, to, colours::ink, 0.2F * em());
    list.PushClipRect(from + ImVec2(inset / 2, 0), to - ImVec2(inset / 2, 0), true);
    draw_text(list, start, shown(text), {.anchor = {0, 0.5F}});
    if (text.empty())
        draw_text(list, start + ImVec2(0.2F * em(), 0), field.hint, {Type::small, colours::muted, {0, 0.5F}});
    if (caret) {
        const ImVec2 top(std::round(start.x + before_caret), std::round(start.y - 0.45F * em()));
        list.AddRectFilled(top, top + ImVec2(std::ceil(0.07F * em()), std::round(0.9F * em())), colours::accent);
    }
    list.PopClipRect();
}

}  // namespace fellwalk
