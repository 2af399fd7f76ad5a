// What players have said, and the line that this one is typing.
#pragma once

#include <deque>

#include "client/input/menu_input.hpp"
#include "client/session/session.hpp"

namespace fellwalk {

class Chat {
public:
    void follow(Session& session, double elapsed_s);

    // The last few lines, for a few seconds.
    void show_recent() const;

    // Every line that fits, and the box to type in. Returns whether it stays open.
    bool show_open(Session& session, const Press& press);

private:
    struct Line {
        ChatLine said;
        double time_s;
    };

    void add(ChatLine line);
    void draw_lines(size_t most, bool fades) const;

    std::deque<Line> lines_;  // Newest first.
    std::string draft_;
    size_t caret_ = 0, scrolled_ = 0;
    double time_s_ = 0;
};

}  // namespace fellwalk
