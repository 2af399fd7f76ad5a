#include "world/sources/highlands/rivers.hpp"

namespace fellwalk {
namespace {

constexpr float spring_flow = 1.6F;  // A stream begins where it drains this many square kilometres of wet land.
constexpr float spring_half_width_m = 0.8F;

float catmull_rom(float before, float from, float to, float after, float t) {
    return from +
           0.5F * t *
               (to - before + t * (2 * before - 5 * from + 4 * to - after + t * (3 * (from - to) + after - before)));
}

class Network {
public:
    Network(const Lakes& lakes, float wetness)
        : lakes_(lakes),
          receiver_(lakes.drainage.receiver),
          flow_(receiver_.size()),
          main_donor_(receiver_.size(), none) {
        const float rain = squared(node_m / 1'000) * squared(wetness / 0.6F);
        for (auto at = lakes.drainage.order.rbegin(); at != lakes.drainage.order.rend(); ++at) {
            const int node = *at, below = receiver_[node];
            flow_[node] = std::max(flow_[node], rain * lakes.drainage.area[node]);
            // However little feeds it, a lake has an outlet.
            if (is_lake(node) && !is_lake(below)) flow_[node] = std::max(flow_[node], spring_flow);
            if (flow_[node] < spring_flow || flow_[node] <= flow_[below]) continue;
            flow_[below] = flow_[node];
            main_donor_[below] = node;
        }
    }

    bool starts_reach(int node) const {
        return flow_[node] >= spring_flow && receiver_[node] != node && !(is_lake(node) && is_lake(receiver_[node]));
    }

    Reach reach_from(int node) const {
        const int below = receiver_[node];
        const RiverPoint before = point(above(node)), from = point(node), after = point(receiver_[below]);
        RiverPoint to = point(below);
        if (main_donor_[below] != node) to.half_width_m = half_width_m(node);
        Reach reach;
        for (int piece = 0; piece < Reach::pieces; ++piece) {
            const float along = float(piece) / Reach::pieces;
            RiverPoint& at = reach.points[piece] = between(from, to, along);
            at.x_m = catmull_rom(before.x_m, from.x_m, to.x_m, after.x_m, along);
            at.z_m = catmull_rom(before.z_m, from.z_m, to.z_m, after.z_m, along);
        }
        reach.points.back() = to;
        return reach;
    }

private:
    static constexpr int none = -1;

    bool is_lake(int node) const { return lakes_.surfaces_m.values()[node] > 0; }
    bool is_still(int node) const { return is_lake(node) || receiver_[node] == node; }
    int above(int node) const { return main_donor_[node] == none ? node : main_donor_[node]; }

    float half_width_m(int node) const {
        if (main_donor_[node] == none) return spring_half_width_m;
        return std::min(0.5F + 0.9F * std::sqrt(flow_[node]), Rivers::max_half_width_m);
    }

    // Drawn toward its neighbours on the stream, which rounds off the grid's corners.
    RiverPoint point(int node) const {
        constexpr int side = landmass_cells + 1;
        const auto smoothed_m = [&](auto index_of) {
            if (is_still(node)) return node_m * float(index_of(node));
            return node_m / 4 * float(index_of(above(node)) + 2 * index_of(node) + index_of(receiver_[node]));
        };
        return {smoothed_m([](int at) { return at % side; }), smoothed_m([](int at) { return at / side; }),
                lakes_.levels_m.values()[node], half_width_m(node), is_still(node) ? 0.0F : 1.0F};
    }

    const Lakes& lakes_;
    const std::vector<int>& receiver_;
    std::vector<float> flow_;
    std::vector<int> main_donor_;  // The largest stream that runs into each node.
};

// The shift depends only on the place, so streams that met still meet.
void meander(RiverPoint& point, const Field& steepness, uint32_t seed) {
    constexpr float bend_m = 95;
    const float swing_m = mix(30.0F, 9.0F, ramp(0.03F, 0.25F, value_at(steepness, point.x_m, point.z_m)));
    const float x = point.x_m / bend_m, z = point.z_m / bend_m;
    point.x_m += swing_m * fractal_noise(seed, x, z, 1);
    point.z_m += swing_m * fractal_noise(~seed, z, x, 1);
}

}  // namespace

Rivers::Rivers(const Lakes& lakes, const Field& steepness, float wetness, uint32_t seed) {
    const Network network(lakes, wetness);
    for (int node = 0; node < side * side; ++node) {
        if (network.starts_reach(node)) nodes_.push_back(node);
    }
    reaches_.reserve(nodes_.size());
    for (const int node : nodes_) {
        for (RiverPoint& point : reaches_.emplace_back(network.reach_from(node)).points)
            meander(point, steepness, seed);
    }
}

}  // namespace fellwalk
