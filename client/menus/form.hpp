// A column of rows in the current ImGui window. One row has the focus: up and down move it, and the other presses go
// to that row. The mouse works too.
#pragma once

#include <optional>

#include "client/input/menu_input.hpp"
#include "client/menus/theme.hpp"

namespace fellwalk {

struct Span {
    double least, greatest, step;
};

struct Field {
    size_t max_bytes;
    std::string_view hint;  // Shown while it is empty.
    bool is_secret = false;
};

class Form {
public:
    // Around the rows of one frame. A form without the focus answers only to the mouse.
    void begin(const Press& press, bool has_focus, float width);
    void end();

    // These return whether the row was chosen.
    bool button(std::string_view label, std::string_view detail = {}, bool is_current = false);
    bool main_button(std::string_view label);
    bool field(std::string_view label, std::string& text, const Field& field);

    // These return whether the value changed.
    bool toggle(std::string_view label, bool& value);
    bool slider(std::string_view label, double& value, const Span& span, std::string_view shown);

    // Returns -1, 0 or 1.
    int stepper(std::string_view label, std::string_view shown);

    // These take no focus.
    void heading(std::string_view text) const;
    void section(std::string_view text) const;
    void note(std::string_view text, ImU32 colour = colours::muted, Type type = Type::small) const;

    // From the next frame.
    void focus_on(int row);

    bool is_typing() const { return is_typing_; }
    const Press& press() const { return press_; }
    float width() const { return width_; }

    // For the rest of this frame.
    void set_width(float width) { width_ = width; }

private:
    struct Row {
        ImVec2 from, to;
        bool has_focus, is_hovered, is_clicked, is_held;
        MenuKey key;  // None without the focus.

        float middle() const { return (from.y + to.y) / 2; }
        bool is_chosen() const { return is_clicked || key == MenuKey::accept; }
    };

    Row add_row(bool is_field = false);
    Row add_labelled_row(std::string_view label, ImU32 colour = colours::text, bool is_field = false);

    Press press_;
    float width_ = 0;
    int focus_ = 0, count_ = 0;
    size_t caret_ = std::string::npos;
    bool has_focus_ = false, is_typing_ = false, was_typing_ = false, reveals_focus_ = false;
};

// Keeps the caret, if there is one, inside the box.
void draw_text_box(ImDrawList& list, ImVec2 from, ImVec2 to, const std::string& text, const Field& field,
                   std::optional<size_t> caret);

}  // namespace fellwalk
