#include "client/app/first_quality.hpp"

#include <algorithm>

#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr int timed_frames = 5;

// A frame of `low` must be quicker than these, for the quality to hold 60 frames a second with room to spare.
constexpr double medium_below_ms = 6, high_below_ms = 2.5;

}  // namespace

Quality measure_quality(Game& game) {
    game.set_quality(Quality::low);
    Frame frame = game.frame(0);
    frame.settle = true;
    double quickest_ms = 1e9;
    for (int count = 0; count <= timed_frames; ++count, frame.settle = false) {
        const double start_s = now_s();
        game.draw(frame);
        glFinish();
        quickest_ms = std::min(quickest_ms, 1e3 * (now_s() - start_s));
    }
    const bool is_high = quickest_ms < high_below_ms && !game.window().draws_in_software();
    const Quality quality = is_high ? Quality::high : quickest_ms < medium_below_ms ? Quality::medium : Quality::low;
    game.set_quality(quality);
    return quality;
}

}  // namespace fellwalk
