#include "world/baking/simplify.hpp"

#include <queue>

#include "world/baking/triangulation.hpp"

namespace fellwalk {
namespace {

// The sample of a triangle that lies furthest from it.
struct Misfit {
    double error;
    int triangle;
    Spot spot;

    bool operator<(const Misfit& other) const {
        return error != other.error ? error < other.error : triangle < other.triangle;
    }
};

int height_at(const Heights& heights, Spot spot) {
    return heights.values()[spot.z * tile_samples + spot.x];
}

class Simplifier {
public:
    Simplifier(const Tile& tile, uint16_t error) : error_(error), layers_{tile.heights} {
        if (tile.water.empty()) return;
        layers_.push_back(Heights::from(tile.heights.rect(),
                                        [&](int x, int z) { return std::max(tile.heights(x, z), tile.water(x, z)); }));
    }

    BakedMesh run() {
        for (const int side : {0, tile_cells}) {
            refine_border({0, side}, {tile_cells, side});
            refine_border({side, 0}, {side, tile_cells});
        }
        for (measure_new_triangles(); !misfits_.empty(); measure_new_triangles()) {
            const Misfit worst = misfits_.top();
            misfits_.pop();
            if (!network_.triangles()[worst.triangle].is_replaced) network_.insert(worst.spot, worst.triangle);
        }
        return mesh();
    }

private:
    // Douglas and Peucker's method. `from` lies north or west of `to`.
    void refine_border(Spot from, Spot to) {
        const int length = to.x - from.x + to.z - from.z;
        int worst = error_ * length;
        Spot worst_spot = from;
        for (const Heights& layer : layers_) {
            for (int along = 1; along < length; ++along) {
                const Spot spot = from.x == to.x ? Spot{from.x, from.z + along} : Spot{from.x + along, from.z};
                const int line = height_at(layer, from) * (length - along) + height_at(layer, to) * along;
                const int miss = std::abs(line - height_at(layer, spot) * length);
                if (miss <= worst) continue;
                worst = miss;
                worst_spot = spot;
            }
        }
        if (worst_spot == from) return;
        network_.insert(worst_spot, network_.locate(worst_spot));
        refine_border(from, worst_spot);
        refine_border(worst_spot, to);
    }

    void measure_new_triangles() {
        for (; measured_ < int(network_.triangles().size()); ++measured_) {
            if (!network_.triangles()[measured_].is_replaced) measure(measured_);
        }
    }

    // The border fits already, so this never chooses a sample on it.
    void measure(int triangle) {
        const Corners& corners = network_.triangles()[triangle].corners;
        const int area = doubled_area(corners[0], corners[1], corners[2]);
        int worst = 0;
        Spot worst_spot;
        for (const Heights& layer : layers_) {
            const Triple heights{height_at(layer, corners[0]), height_at(layer, corners[1]),
                                 height_at(layer, corners[2])};
            for_each_spot(corners, [&](Spot spot, const Triple& weights) {
                const int miss = std::abs(weighted_sum(weights, heights) - height_at(layer, spot) * area);
                if (miss <= worst) return;
                worst = miss;
                worst_spot = spot;
            });
        }
        if (worst > error_ * area) misfits_.push({double(worst) / area, triangle, worst_spot});
    }

    BakedMesh mesh() const {
        constexpr uint16_t unused = 0xffff;
        BakedMesh mesh{.error = error_};
        Grid<uint16_t> index_at(SampleRect::of_size(tile_samples, tile_samples), unused);
        for (const Triangulation::Triangle& triangle : network_.triangles()) {
            if (triangle.is_replaced) continue;
            for (const Spot corner : triangle.corners) {
                uint16_t& index = index_at(corner.x, corner.z);
                if (index == unused) {
                    index = uint16_t(mesh.vertices.size());
                    mesh.vertices.push_back(
                        {uint8_t(corner.x), uint8_t(corner.z), uint16_t(height_at(layers_.front(), corner))});
                }
                mesh.indices.push_back(index);
            }
        }
        return mesh;
    }

    uint16_t error_;
    std::vector<Heights> layers_;  // The ground, and then the surface if there is water.
    Triangulation network_;
    std::priority_queue<Misfit> misfits_;
    int measured_ = 0;
};

}  // namespace

BakedMesh simplify(const Tile& tile, uint16_t error) {
    return Simplifier(tile, error).run();
}

}  // namespace fellwalk
