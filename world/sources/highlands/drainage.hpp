// Where water runs on a square grid of heights. Nodes are numbered row by row, and the outermost must be outlets.
#pragma once

#include <array>
#include <cstdint>

#include "world/base/grid.hpp"

namespace fellwalk {

using Outlets = Grid<uint8_t>;  // Not 0 where water leaves the land.

// What to add to a node's number to reach each neighbour. The last four are diagonal.
constexpr std::array<int, 8> neighbour_steps(int side) {
    return {-1, 1, -side, side, -side - 1, -side + 1, side - 1, side + 1};
}

constexpr float diagonal = 1.41421356F;

// The nodes at or below 0 that water can reach from the corner. Other such nodes are only low land.
Outlets open_sea(const Grid<float>& heights);

// Raises every hollow to just above its lip, so that all land drains: the priority flood of Barnes and others, 2014.
void fill_hollows(Grid<float>& heights, const Outlets& outlets);

struct Drainage {
    std::vector<int> receiver;  // The neighbour that each node drains to. An outlet is its own.
    std::vector<int> order;     // All but the outlets, each after its receiver.
    std::vector<float> area;    // How many nodes drain through each, itself included.
};

// Water takes one of the steeper ways down, by chance. The steepest alone would rule valleys along the grid.
Drainage drain(const Grid<float>& heights, const Outlets& outlets, uint32_t seed);

}  // namespace fellwalk
