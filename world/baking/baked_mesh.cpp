#include "world/baking/baked_mesh.hpp"

#include "world/baking/triangles.hpp"

namespace fellwalk {
namespace {

Corners corners_at(const BakedMesh& mesh, size_t first_index) {
    const auto corner = [&](size_t number) {
        const BakedVertex& vertex = mesh.vertices[mesh.indices[first_index + number]];
        return Spot{vertex.x, vertex.z};
    };
    return {corner(0), corner(1), corner(2)};
}

bool is_in_range(const BakedMesh& mesh) {
    return mesh.indices.size() % 3 == 0 &&
           std::ranges::all_of(mesh.indices, [&](uint16_t index) { return index < mesh.vertices.size(); }) &&
           std::ranges::all_of(mesh.vertices,
                               [](BakedVertex vertex) { return std::max(vertex.x, vertex.z) <= tile_cells; });
}

}  // namespace

// If every side within the tile is run once each way, all of the tile lies under the same number of triangles. Their
// area then tells that number.
bool is_sound(const BakedMesh& mesh) {
    if (!is_in_range(mesh)) return false;
    std::vector<uint32_t> outward, back;
    int64_t total_area = 0;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const Corners corners = corners_at(mesh, first);
        const int area = doubled_area(corners[0], corners[1], corners[2]);
        if (area <= 0) return false;
        total_area += area;
        for (size_t corner = 0; corner < 3; ++corner) {
            const size_t next = (corner + 1) % 3;
            if (is_on_border(corners[corner], corners[next])) continue;
            const uint32_t from = mesh.indices[first + corner], to = mesh.indices[first + next];
            from < to ? outward.push_back(from << 16 | to) : back.push_back(to << 16 | from);
        }
    }
    std::ranges::sort(outward);
    std::ranges::sort(back);
    return total_area == int64_t{2} * tile_cells * tile_cells && outward == back;
}

Heights heights_of(const BakedMesh& mesh, TileKey key) {
    Heights heights(key.samples());
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto height = [&](size_t corner) { return mesh.vertices[mesh.indices[first + corner]].height; };
        const Triple corner_heights{height(0), height(1), height(2)};
        const Corners corners = corners_at(mesh, first);
        const int area = doubled_area(corners[0], corners[1], corners[2]);
        for_each_spot(corners, [&](Spot spot, const Triple& weights) {
            heights.values()[spot.z * tile_samples + spot.x] =
                uint16_t((weighted_sum(weights, corner_heights) + area / 2) / area);
        });
    }
    return heights;
}

}  // namespace fellwalk
