// Editing one line of UTF-8 by menu presses, which a gamepad can make as well as a keyboard.
#pragma once

#include "client/input/menu_input.hpp"

namespace fellwalk {

// A caret that is past the end of the text stands at its end. What cannot be printed, or does not fit, is left out.
void edit_text(std::string& text, size_t& caret, const Press& press, size_t max_bytes);

// A star for each character.
std::string masked(std::string_view text);

}  // namespace fellwalk
