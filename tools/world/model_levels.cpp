#include "tools/world/model_levels.hpp"

#include <meshoptimizer.h>

#include <set>

#include "world/models/geometry.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

struct Coarseness {
    size_t divisor;  // Of the triangle count.
    float error;     // As a share of the part's size.
};

ModelPart simplified(ModelPart part, Coarseness coarseness) {
    // Leaves would shrink away if their edges could move.
    const unsigned options = part.is_foliage ? meshopt_SimplifyLockBorder : 0;
    part.indices.resize(meshopt_simplify(part.indices.data(), part.indices.data(), part.indices.size(),
                                         part.vertices.front().position.data(), part.vertices.size(),
                                         sizeof(ModelVertex), part.indices.size() / 3 / coarseness.divisor * 3,
                                         coarseness.error, options, nullptr));
    return part;
}

// The backs of triangles hide the edges of a surface from the simplifier.
ModelPart front_faces(const ModelPart& part) {
    ModelPart front = part;
    front.indices.clear();
    std::set<std::array<std::array<float, 3>, 3>> seen;
    for (size_t first = 0; first < part.indices.size(); first += 3) {
        const std::span<const uint32_t> triangle(&part.indices[first], 3);
        std::array<std::array<float, 3>, 3> corners{};
        std::ranges::transform(triangle, corners.begin(),
                               [&](uint32_t index) { return part.vertices[index].position; });
        std::ranges::sort(corners);
        if (seen.insert(corners).second) front.indices.insert(front.indices.end(), triangle.begin(), triangle.end());
    }
    weld_vertices(front);
    return front;
}

// Hard edges pin their vertices. Without normals they are free, and the result is shaded flat.
ModelPart simplified_as_facets(ModelPart part, Coarseness coarseness) {
    for (ModelVertex& vertex : part.vertices) vertex.normal = {};
    weld_vertices(part);
    part = simplified(part, coarseness);
    mend_normals(part);
    return part;
}

ModelPart coarser_part(const ModelPart& fine, Coarseness coarseness) {
    const ModelPart front = front_faces(fine);
    ModelPart part = simplified(front, coarseness);
    if (!fine.is_foliage) {
        const ModelPart faceted = simplified_as_facets(front, coarseness);
        if (3 * faceted.indices.size() < 2 * part.indices.size()) part = faceted;
        if (front.indices.size() < fine.indices.size()) add_back_faces(part);
    }
    if (part.indices.empty()) return fine;
    weld_vertices(part);
    return part;
}

}  // namespace

void weld_vertices(ModelPart& part) {
    std::vector<uint32_t> places(part.vertices.size());
    std::vector<ModelVertex> welded(meshopt_generateVertexRemap(places.data(), part.indices.data(), part.indices.size(),
                                                                part.vertices.data(), places.size(),
                                                                sizeof(ModelVertex)));
    meshopt_remapVertexBuffer(welded.data(), part.vertices.data(), places.size(), sizeof(ModelVertex), places.data());
    meshopt_remapIndexBuffer(part.indices.data(), part.indices.data(), part.indices.size(), places.data());
    part.vertices = std::move(welded);
}

void add_coarser_levels(Model& model) {
    if (model.levels.size() > 1) return;
    size_t total = count_triangles(model.levels.front());
    for (const Coarseness coarseness : {Coarseness{4, 0.01F}, Coarseness{16, 0.025F}}) {
        std::vector<ModelPart> level;
        for (const ModelPart& part : model.levels.front()) level.push_back(coarser_part(part, coarseness));
        const size_t triangles = count_triangles(level);
        if (4 * triangles > 3 * count_triangles(model.levels.back()) || total + triangles > max_model_triangles)
            continue;
        total += triangles;
        model.levels.push_back(std::move(level));
    }
}

}  // namespace fellwalk
