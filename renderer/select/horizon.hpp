// Finds land that is hidden behind nearer land. For each bearing it keeps the steepest line of sight that is
// known to be blocked. Land must be given front to back.
#pragma once

#include <array>
#include <optional>

#include "world/coordinates.hpp"

namespace fellwalk {

class Horizon {
public:
    explicit Horizon(WorldPos eye);

    bool hides(const Box& box) const;

    // Records that the ground is at least this high all over `area`.
    void raise(const Area& area, double height_m);

private:
    static constexpr int bearing_count = 2048;

    // How an area looks from the eye. Bearings are in units of one slot, and `last` may pass bearing_count.
    struct Span {
        float first, last, near_m, far_m;
    };

    // Nothing if the eye is over the area.
    std::optional<Span> span_of(const Area& area) const;

    WorldPos eye_;
    std::array<float, bearing_count> tangents_{};
};

}  // namespace fellwalk
