#include "client/script/camera_path.hpp"

#include <glm/trigonometric.hpp>

#include "world/base/maths.hpp"

namespace fellwalk {

void spread_times(std::span<PathPoint> points, double seconds) {
    double length_m = 0;
    for (size_t index = 1; index < points.size(); ++index) {
        const WorldPos from = points[index - 1].eye, to = points[index].eye;
        // A turn on the spot takes time too.
        length_m += std::max(1.0, std::hypot(to.x_m - from.x_m, to.y_m - from.y_m, to.z_m - from.z_m));
        points[index].time_s = length_m;
    }
    for (PathPoint& point : points) point.time_s *= seconds / length_m;
}

CameraPath::CameraPath(std::vector<PathPoint> points) : points_(std::move(points)) {
    for (size_t index = 0; index < points_.size(); ++index) {
        const PathPoint &before = points_[index > 0 ? index - 1 : 0],
                        &after = points_[std::min(index + 1, points_.size() - 1)];
        const double heading = points_[index].heading_degrees.value_or(
            glm::degrees(std::atan2(after.eye.x_m - before.eye.x_m, before.eye.z_m - after.eye.z_m)));
        // Always the short way round.
        const double last = index > 0 ? *before.heading_degrees : heading;
        points_[index].heading_degrees = last + std::remainder(heading - last, 360);
    }
}

PathPoint CameraPath::at(double time_s) const {
    time_s += points_.front().time_s;
    const auto after = std::ranges::upper_bound(points_.begin() + 1, points_.end() - 1, time_s, {}, &PathPoint::time_s);
    const PathPoint &from = after[-1], &to = *after;
    const PathPoint &before = after - 1 == points_.begin() ? from : after[-2],
                    &beyond = after + 1 == points_.end() ? to : after[1];
    const double span_s = to.time_s - from.time_s, t = ramp(from.time_s, to.time_s, time_s);

    // A cubic Hermite curve whose tangents join each point's neighbours: Catmull-Rom, for uneven times.
    const auto curve = [&](auto&& value) {
        const double leaving = span_s * (value(to) - value(before)) / (to.time_s - before.time_s);
        const double arriving = span_s * (value(beyond) - value(from)) / (beyond.time_s - from.time_s);
        return mix(value(from), value(to), t * t * (3 - 2 * t)) + t * (1 - t) * (leaving * (1 - t) - arriving * t);
    };
    return {{curve([](const PathPoint& p) { return p.eye.x_m; }), curve([](const PathPoint& p) { return p.eye.y_m; }),
             curve([](const PathPoint& p) { return p.eye.z_m; })},
            curve([](const PathPoint& p) { return p.heading_degrees.value_or(0); }),
            curve([](const PathPoint& p) { return p.pitch_degrees; }),
            time_s};
}

}  // namespace fellwalk
