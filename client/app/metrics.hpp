// The figures of a run, by name: what --stats writes, scripts assert on and reports compare.
#pragma once

#include <map>

#include "renderer/frame.hpp"

namespace fellwalk {

class Game;

class FrameLog {
public:
    void add(double frame_ms, const FrameStats& stats);
    void set_last(const FrameStats& stats) { last_ = stats; }  // For a frame that is not timed.

    // Oldest first. A long session keeps only its last hour or so.
    std::span<const float> times_ms() const { return times_ms_; }
    const FrameStats& last() const { return last_; }
    int64_t count() const { return count_; }
    double mean_triangles() const { return count_ > 0 ? triangles_ / double(count_) : 0; }

private:
    std::vector<float> times_ms_;
    FrameStats last_;
    int64_t count_ = 0;
    double triangles_ = 0;
};

// `share` is from 0 to 1. With no values it is 0.
double percentile(std::span<const float> values, double share);

using Metrics = std::map<std::string, double>;

// A figure that does not exist yet, such as the time to playable before then, is NaN.
Metrics measure(const Game& game);
std::vector<std::string> metric_names();

// NaN is written as null.
std::string to_json(const Metrics& metrics);

}  // namespace fellwalk
