// A keyboard on the screen, which turns a gamepad's presses into typing.
#pragma once

#include "client/input/menu_input.hpp"

namespace fellwalk {

class PadKeyboard {
public:
    // A gamepad's `accept` in a field opens it. While it is open, this gives what a real keyboard would have pressed.
    Press translate(const Press& press, bool is_typing);

    void open() { is_open_ = true; }
    void show() const;

private:
    char letter_at(int row, int column) const;

    int row_ = 1, column_ = 0;
    bool is_open_ = false, is_shifted_ = false;
};

}  // namespace fellwalk
