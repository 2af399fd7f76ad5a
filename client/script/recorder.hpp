// Turns play into scripts: a recorded fly-through, or a bug report. They go to the user's data folder.
#pragma once

#include "client/overlays/overlays.hpp"
#include "client/script/camera_path.hpp"

namespace fellwalk {

class Recorder {
public:
    // Starts, or stops and saves. Returns what to tell the player.
    Result<std::string> toggle(Game& game, const Overlays& overlays);

    // Once a frame.
    void follow(const Game& game, double elapsed_s);

    bool is_recording() const { return !opening_.empty(); }

private:
    void add_point(const Game& game);

    std::string opening_;
    std::vector<PathPoint> points_;
    double time_s_ = 0;
};

// The picture, and a script that returns to this world, revision, view and settings. Returns what to tell the player.
Result<std::string> save_bug_report(Game& game, const Overlays& overlays, const Image& picture);

}  // namespace fellwalk
