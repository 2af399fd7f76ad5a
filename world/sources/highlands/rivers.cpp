#include "world/sources/highlands/rivers.hpp"

namespace fellwalk {
namespace {

constexpr size_t least_stream_nodes = 4;
constexpr float spring_flow = 1.1F;  // A stream begins where it drains this many square kilometres of wet land.
constexpr float spring_half_width_m = 1.1F;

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
          main_donor_(receiver_.size(), none),
          inflows_(receiver_.size()) {
        const float rain = squared(node_m / 1'000) * squared(wetness / 0.6F);
        for (auto at = lakes.drainage.order.rbegin(); at != lakes.drainage.order.rend(); ++at) {
            const int node = *at, below = receiver_[node];
            flow_[node] = std::max(flow_[node], rain * lakes.drainage.area[node]);
            // However little feeds it, a lake has an outlet.
            if (is_lake(node) && !is_lake(below) && flow_[below] < spring_flow)
                flow_[node] = std::max(flow_[node], spring_flow);
            if (flow_[node] < spring_flow) continue;
            ++inflows_[below];
            if (flow_[node] <= flow_[below]) continue;
            flow_[below] = flow_[node];
            main_donor_[below] = node;
        }
        for (const int node : lakes.drainage.order) {
            if (flow_[node] >= spring_flow && main_donor_[node] == none) dry_up_if_short(node);
        }
    }

    bool starts_reach(int node) const { return flow_[node] >= spring_flow && receiver_[node] != node; }

    Reach reach_from(int node) const {
        const int below = receiver_[node];
        const RiverPoint before = point(above(node)), from = point(node), after = point(receiver_[below]);
        RiverPoint to = point(below);
        if (main_donor_[below] != node) to.half_width_m = half_width_m(node);
        // Water has come down to a lake or the sea by the shore, and to a larger river by its bank. Both lie short of
        // the node.
        const bool is_mouth = is_still(below) && !is_still(node),
                   is_branch = !is_still(below) && main_donor_[below] != node;
        const int falling = is_mouth ? pieces_to_shore(from.level_m, below) : Reach::pieces - 2 * int(is_branch);
        // It may meet that bank a little upstream, where the river is higher.
        const float meeting_m =
            is_branch ? std::min(from.level_m, mix(to.level_m, point(above(below)).level_m, 0.1F)) : to.level_m;
        Reach reach;
        for (int piece = 0; piece < Reach::pieces; ++piece) {
            const float along = float(piece) / Reach::pieces;
            RiverPoint& at = reach.points[piece] = between(from, to, along);
            at.level_m = piece < falling ? mix(from.level_m, meeting_m, float(piece) / float(falling)) : meeting_m;
            if (is_mouth) at.banks = piece <= falling ? 1 : 0;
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

    int pieces_to_shore(float level_m, int still) const {
        const float fall_m = level_m - lakes_.levels_m.values()[still];
        const float share = fall_m / (fall_m + lakes_.depths_m.values()[still] + 0.01F);
        return std::clamp(int(share * Reach::pieces), fall_m > 0 ? 3 : 0, Reach::pieces - 2);
    }

    // A stream that ends almost where it begins looks like a ditch. It stays if another flows into it.
    void dry_up_if_short(int spring) {
        std::vector<int> course{spring};
        while (!is_still(course.back()) && main_donor_[receiver_[course.back()]] == course.back()) {
            if (course.size() == least_stream_nodes || inflows_[receiver_[course.back()]] > 1) return;
            course.push_back(receiver_[course.back()]);
        }
        if (is_still(course.back())) course.pop_back();
        for (const int node : course) flow_[node] = 0;
    }

    float half_width_m(int node) const {
        if (main_donor_[node] == none) return spring_half_width_m;
        return std::min(0.7F + 0.8F * std::sqrt(flow_[node]), Rivers::max_half_width_m);
    }

    // Drawn toward its neighbours on the stream, which rounds off the grid's corners.
    RiverPoint point(int node) const {
        constexpr int side = landmass_cells + 1;
        const auto smoothed_m = [&](auto index_of) {
            if (is_still(node) || is_lake(above(node))) return node_m * float(index_of(node));
            return node_m / 4 * float(index_of(above(node)) + 2 * index_of(node) + index_of(receiver_[node]));
        };
        return {smoothed_m([](int at) { return at % side; }), smoothed_m([](int at) { return at / side; }),
                lakes_.levels_m.values()[node], half_width_m(node), is_still(node) ? 0.0F : 1.0F};
    }

    const Lakes& lakes_;
    const std::vector<int>& receiver_;
    std::vector<float> flow_;
    std::vector<int> main_donor_;   // The largest stream that runs into each node.
    std::vector<uint8_t> inflows_;  // How many do.
};

// The shift depends only on the place, so streams that met still meet. It dies away by still water, where it
// would move an outlet off its lip, or a mouth onto the shore.
void meander(RiverPoint& point, const Field& steepness, const Field& shores, uint32_t seed) {
    const float freedom = 1 - ramp(0.0F, 1.0F / 16, value_at(shores, point.x_m, point.z_m));
    const float gentle = 1 - ramp(0.03F, 0.3F, value_at(steepness, point.x_m, point.z_m));
    const auto shift = [&](float bend_m, float swing_m) {
        const float x = point.x_m / bend_m, z = point.z_m / bend_m;
        point.x_m += swing_m * fractal_noise(seed++, x, z, 1);
        point.z_m += swing_m * fractal_noise(seed++, z, x, 1);
    };
    shift(190, freedom * 60 * gentle);
    shift(70, freedom * mix(13.0F, 17.0F, gentle));
}

}  // namespace

Rivers::Rivers(const Lakes& lakes, const Field& steepness, float wetness, uint32_t seed) {
    const Network network(lakes, wetness);
    for (int node = 0; node < side * side; ++node) {
        if (network.starts_reach(node)) nodes_.push_back(node);
    }
    const Field shores = blurred(
        Field::from(steepness.rect(),
                    [&](int x, int z) { return float(lakes.surfaces_m(x, z) > 0 || lakes.depths_m(x, z) > 0); }),
        2);
    reaches_.reserve(nodes_.size());
    for (const int node : nodes_) {
        for (RiverPoint& point : reaches_.emplace_back(network.reach_from(node)).points)
            meander(point, steepness, shores, seed);
    }
}

}  // namespace fellwalk
