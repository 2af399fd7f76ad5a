#include "world/sources/highlands/drainage.hpp"

#include <bit>
#include <queue>

#include "world/sources/noise.hpp"

namespace fellwalk {

Outlets open_sea(const Grid<float>& heights) {
    Outlets sea(heights.rect());
    std::vector<std::pair<int, int>> front;
    const auto flood = [&](int x, int z) {
        if (!sea.rect().contains(x, z) || sea(x, z) != 0 || heights(x, z) > 0) return;
        sea(x, z) = 1;
        front.emplace_back(x, z);
    };
    for (flood(0, 0); !front.empty();) {
        const auto [x, z] = front.back();
        front.pop_back();
        for_each_sample({x - 1, z - 1, x + 1, z + 1}, flood);
    }
    return sea;
}

void fill_hollows(Grid<float>& heights, const Outlets& outlets) {
    constexpr float below_all_m = -1'000;
    const std::span<float> height = heights.values();
    const std::array<int, 8> steps = neighbour_steps(heights.rect().width());
    Outlets reached_grid = outlets;
    const std::span<uint8_t> reached = reached_grid.values();

    // Lowest first. Positive floats sort as their bits do, and the node's number breaks ties.
    std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> shore;
    const auto reach = [&](int node) {
        reached[node] = 1;
        shore.push(uint64_t{std::bit_cast<uint32_t>(height[node] - below_all_m)} << 32 | uint32_t(node));
    };
    for (int node = 0; node < int(height.size()); ++node) {
        if (outlets.values()[node] != 0) continue;
        const auto drains_out = [&](int step) {
            return outlets.values()[node + step] != 0 && height[node + step] < height[node];
        };
        if (std::ranges::any_of(steps, drains_out)) reach(node);
    }
    while (!shore.empty()) {
        const auto node = int(uint32_t(shore.top()));
        shore.pop();
        for (const int step : steps) {
            if (reached[node + step] != 0) continue;
            // The deeper the fill, the less it slopes, so that water crosses a lake down its middle.
            const float depth_m = std::max(0.0F, height[node] - height[node + step]);
            height[node + step] = std::max(height[node + step], height[node] + 0.002F + 0.05F / (1 + depth_m));
            reach(node + step);
        }
    }
}

Drainage drain(const Grid<float>& heights, const Outlets& outlets, uint32_t seed) {
    const std::span<const float> height = heights.values();
    const std::array<int, 8> steps = neighbour_steps(heights.rect().width());
    const int count = int(height.size());
    Drainage drainage{std::vector<int>(count), {}, std::vector<float>(count, 1)};
    std::vector<uint8_t> donors(count);
    for (int node = 0; node < count; ++node) {
        int& receiver = drainage.receiver[node] = node;
        if (outlets.values()[node] != 0) continue;
        float best = 0;
        uint32_t luck = scramble(seed + uint32_t(node));
        for (size_t way = 0; way < steps.size(); ++way, luck >>= 4) {
            const float pull =
                (height[node] - height[node + steps[way]]) * (way < 4 ? diagonal : 1) * float(14 + (luck & 15));
            receiver = pull > best ? node + steps[way] : receiver;
            best = std::max(best, pull);
        }
        ++donors[receiver];
    }

    // From each spring, downstream as far as the first node that still waits for another branch.
    constexpr uint8_t done = 255;
    for (int spring = 0; spring < count; ++spring) {
        for (int node = spring; donors[node] == 0 && drainage.receiver[node] != node; node = drainage.receiver[node]) {
            donors[node] = done;
            drainage.order.push_back(node);
            drainage.area[drainage.receiver[node]] += drainage.area[node];
            --donors[drainage.receiver[node]];
        }
    }
    std::ranges::reverse(drainage.order);
    return drainage;
}

}  // namespace fellwalk
