#include "world/baking/triangulation.hpp"

namespace fellwalk {
namespace {

constexpr int none = Triangulation::Triangle::none;

bool is_in_circumcircle(Spot spot, const Corners& corners) {
    const Triple weights = weights_at(spot, corners);
    int64_t power = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const int64_t east = corners[corner].x - spot.x, south = corners[corner].z - spot.z;
        power += (east * east + south * south) * weights[corner];
    }
    return power > 0;
}

}  // namespace

Triangulation::Triangulation() {
    constexpr Spot nw{0, 0}, ne{tile_cells, 0}, sw{0, tile_cells}, se{tile_cells, tile_cells};
    triangles_ = {{{se, nw, sw}, {1, none, none}}, {{nw, se, ne}, {0, none, none}}};
}

int Triangulation::locate(Spot spot) const {
    int index = int(triangles_.size()) - 1;
    while (triangles_[index].is_replaced || std::ranges::min(weights_at(spot, triangles_[index].corners)) < 0) --index;
    return index;
}

void Triangulation::insert(Spot spot, int holder) {
    const int first = int(triangles_.size());
    for (const Side& side : carve_hole(spot, holder)) {
        if (doubled_area(side.from, side.to, spot) == 0) continue;  // The spot divides this piece of the border.
        if (side.outside != none) join(side.outside, side.to, int(triangles_.size()));
        triangles_.push_back({{side.from, side.to, spot}, {side.outside, none, none}});
    }
    for (int one = first; one < int(triangles_.size()); ++one) {
        for (int next = first; next < int(triangles_.size()); ++next) {
            if (triangles_[one].corners[1] != triangles_[next].corners[0]) continue;
            triangles_[one].neighbours[1] = next;
            triangles_[next].neighbours[2] = one;
        }
    }
}

// Removes the triangles that the spot would spoil, and returns the rim of the hole.
std::vector<Triangulation::Side> Triangulation::carve_hole(Spot spot, int holder) {
    std::vector<Side> rim;
    triangles_[holder].is_replaced = true;
    for (std::vector<int> to_visit{holder}; !to_visit.empty();) {
        const Triangle& removed = triangles_[to_visit.back()];
        to_visit.pop_back();
        for (int side = 0; side < 3; ++side) {
            const int outside = removed.neighbours[side];
            if (outside == none || !is_in_circumcircle(spot, triangles_[outside].corners)) {
                rim.push_back({removed.corners[side], removed.corners[(side + 1) % 3], outside});
            } else if (!triangles_[outside].is_replaced) {
                triangles_[outside].is_replaced = true;
                to_visit.push_back(outside);
            }
        }
    }
    return rim;
}

// Across the side of `triangle` that begins at `from`.
void Triangulation::join(int triangle, Spot from, int neighbour) {
    Triangle& joined = triangles_[triangle];
    joined.neighbours[std::ranges::find(joined.corners, from) - joined.corners.begin()] = neighbour;
}

}  // namespace fellwalk
