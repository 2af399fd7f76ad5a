// A smooth path through timed points.
#pragma once

#include <optional>
#include <span>

#include "world/coordinates.hpp"

namespace fellwalk {

struct PathPoint {
    WorldPos eye;
    std::optional<double> heading_degrees;  // Without one, the camera faces the way that it is going.
    double pitch_degrees = 0;
    double time_s = 0;
};

// Times the points from 0 to `seconds`, for an even speed.
void spread_times(std::span<PathPoint> points, double seconds);

class CameraPath {
public:
    // Two or more, in order of time.
    explicit CameraPath(std::vector<PathPoint> points);

    double seconds() const { return points_.back().time_s - points_.front().time_s; }

    // `time_s` is from the first point. The heading is always given.
    PathPoint at(double time_s) const;

private:
    std::vector<PathPoint> points_;
};

}  // namespace fellwalk
