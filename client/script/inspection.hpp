// Runs the detectors on a fly-through's frames, and keeps the first finding of each, with its picture.
#pragma once

#include "client/app/game.hpp"
#include "client/script/detectors.hpp"
#include "client/script/report.hpp"

namespace fellwalk {

class Inspection {
public:
    Inspection(Game& game, const std::vector<Detector>& detectors);

    // Which step of the script is running.
    void set_line(int line) { line_ = line; }

    // After each tick of walking.
    void check_walker();

    // Reads back a frame, before any panel is drawn over it.
    void capture(const Frame& frame);

    // Once that frame has been shown. It draws over the back buffer.
    void check_frame(const Frame& frame);

    // With a still camera whose view has settled. It draws over the back buffer.
    void check_still(double frame_s);

    // The next frame is meant to differ from the last, as after a teleport or an edit.
    void expect_a_cut() { previous_.reset(); }

    // One for each detector.
    std::vector<Check> checks() const;

private:
    struct Tally {
        int frames = 0, findings = 0;
        Check first;
    };

    bool is_on(Detector detector) const { return tallies_.contains(detector); }
    void record(Detector detector, const std::optional<Finding>& finding, const Image* picture);
    void check_land(Frame frame);
    Capture redraw(Frame frame, const Camera& chooser, bool culled);

    Game& game_;
    std::map<Detector, Tally> tallies_;
    std::optional<Capture> previous_, current_;
    Frame previous_frame_;
    int line_ = 0;
    int64_t frame_count_ = 0;
};

}  // namespace fellwalk
