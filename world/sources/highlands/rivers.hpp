// A landmass's rivers, as chains of short straight reaches.
#pragma once

#include "world/sources/highlands/lakes.hpp"

namespace fellwalk {

struct RiverPoint {
    float x_m = 0, z_m = 0;
    float level_m = 0;
    float half_width_m = 0;
    float banks = 0;  // 1 on land, falling to 0 in a lake or the sea.
};

inline RiverPoint between(const RiverPoint& from, const RiverPoint& to, float along) {
    return {mix(from.x_m, to.x_m, along), mix(from.z_m, to.z_m, along), mix(from.level_m, to.level_m, along),
            mix(from.half_width_m, to.half_width_m, along), mix(from.banks, to.banks, along)};
}

// A river's course from one node of the grid down to the next.
struct Reach {
    static constexpr int pieces = 12;

    std::array<RiverPoint, pieces + 1> points;
};

class Rivers {
public:
    static constexpr float max_half_width_m = 22;

    Rivers() = default;
    Rivers(const Lakes& lakes, const Field& steepness, float wetness, uint32_t seed);

    std::span<const Reach> reaches() const { return reaches_; }

    // Calls visit(reach) for at least those that pass through the area, and always in the same order.
    template <class Visit>
    void for_each_in(const Area& area, Visit&& visit) const {
        const auto node = [](double m) { return std::clamp(int(m / node_m), 0, landmass_cells); };
        for (int z = node(area.north_m - stray_m); z <= node(area.south_m + stray_m); ++z) {
            const auto first = std::ranges::lower_bound(nodes_, z * side + node(area.west_m - stray_m));
            const int last = z * side + node(area.east_m + stray_m);
            for (auto at = first; at != nodes_.end() && *at <= last; ++at) visit(reaches_[at - nodes_.begin()]);
        }
    }

private:
    static constexpr int side = landmass_cells + 1;
    static constexpr double stray_m = 3 * node_m;  // No point of a reach is further from its node.

    std::vector<int> nodes_;  // Where each reach starts, in rising order.
    std::vector<Reach> reaches_;
};

}  // namespace fellwalk
