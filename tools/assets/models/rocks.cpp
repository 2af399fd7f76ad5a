// Weathered blocks of granite. A rock is a distance from its centre in each direction, and an octahedral map
// (Praun and Hoppe, 2003) unwraps those directions onto a square, with the top in the middle.
#include <meshoptimizer.h>

#include "tools/assets/models/basics.hpp"
#include "tools/assets/models/makers.hpp"

namespace fellwalk::modelling {
namespace {

struct RockShape {
    uint64_t seed;
    vec3 centre, radii_m;
    int texture_side;
    std::array<size_t, level_count> triangles;
};

vec3 direction_of(vec2 uv) {
    const vec2 flat = uv * 2.0F - 1.0F;
    const float y = 1 - std::abs(flat.x) - std::abs(flat.y);
    const vec2 folded = y >= 0 ? flat : (1.0F - glm::abs(vec2(flat.y, flat.x))) * glm::sign(flat);
    return glm::normalize(vec3(folded.x, y, folded.y)) + 0.0F;  // Adding makes -0 into 0, so that seams match exactly.
}

class Rock {
public:
    explicit Rock(const RockShape& shape) : shape_(shape) {
        constexpr int count = 17;
        Random random(shape.seed);
        for (int face = 0; face < count; ++face) {
            const vec3 normal = glm::normalize(spread_direction(face, count) + random_direction(random) * 0.4F);
            faces_.push_back(normal / random.between(0.78F, 1));
        }
    }

    // Flat faces meet in worn edges.
    vec3 surface(vec3 direction) const {
        constexpr float sharpness = 26;
        float sum = 0;
        for (const vec3 face : faces_) sum += std::pow(std::max(glm::dot(face, direction), 0.0F), sharpness);
        const float radius = std::pow(sum, -1 / sharpness) * (1 + 0.035F * noise(direction * 2.0F, 2));
        return shape_.centre + direction * radius * shape_.radii_m;
    }

    vec3 normal(vec3 direction, float span) const {
        const vec3 east = square_to(direction, {0.6F, 0.1F, 0.79F}) * span, north = glm::cross(direction, east);
        const auto slope = [&](vec3 step) {
            return surface(glm::normalize(direction + step)) - surface(glm::normalize(direction - step));
        };
        return glm::normalize(glm::cross(slope(east), slope(north)));
    }

    vec3 colour(vec3 direction) const {
        const vec3 at = surface(direction), facing = normal(direction, 0.02F);
        // Flakes have broken off, and left scars that tilt toward the sky or away from it.
        const vec3 ragged = at + 0.05F * noise(at * 6.0F, 3);
        const Cell slab = cell_at(ragged * vec3(1.1F, 1.7F, 1.1F)), flake = cell_at(ragged * 6.0F);
        vec3 stone = glm::mix(paint(108, 108, 107), paint(130, 125, 116), ramp(-0.7F, 0.7F, noise(at * 1.1F, 3)));
        stone *= 1 + 0.12F * slab.shade + 0.3F * slab.offset.y + 0.07F * flake.shade + 0.16F * flake.offset.y;
        stone *= 1 + 0.15F * noise(at * 12.0F, 3, 1.15F);
        // Worn edges are pale, and cracks are dark.
        stone *= 1 + 1.2F * std::min(glm::distance(facing, normal(direction, 0.2F)), 0.2F);
        stone *= mix(0.4F, 1.0F, ramp(0.0F, 0.045F, slab.to_edge + 0.05F * std::max(noise(at * 1.5F) + 0.3F, 0.0F)));
        const float lichen = smooth_ramp(0.5F, 0.7F, noise(at * 6.0F + 9.0F, 4, 0.75F) + 0.2F * facing.y - 0.15F);
        const float moss = smooth_ramp(0.25F, 1.0F, noise(at * 1.2F + 20.0F, 6, 0.75F) - 0.5F * slab.to_edge);
        return glm::mix(glm::mix(stone, paint(164, 166, 146), lichen * 0.45F), stone * vec3(0.52F, 0.6F, 0.3F),
                        moss * 0.75F);
    }

private:
    RockShape shape_;
    std::vector<vec3> faces_;  // Each is a normal over its distance from the centre.
};

ModelPart fine_mesh(const Rock& rock) {
    constexpr uint32_t cells = 32, row = cells + 1;
    ModelPart mesh;
    for_each_sample(SampleRect::of_size(row, row), [&](uint32_t x, uint32_t y) {
        const vec2 uv = vec2(x, y) / float(cells);
        mesh.vertices.push_back({to_array(rock.surface(direction_of(uv))), {}, {uv.x, uv.y}});
        if (x == cells || y == cells) return;
        // Diagonals follow the equator.
        const uint32_t a = y * row + x, b = a + row, c = b + 1, d = a + 1;
        const bool rises = (x < cells / 2) == (y < cells / 2);
        const auto corners = rises ? std::array{a, b, d, d, b, c} : std::array{a, b, c, a, c, d};
        mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
    });
    return mesh;
}

Model make_rock(const RockShape& shape) {
    const Rock rock(shape);
    const int side = shape.texture_side;
    Model model{.textures = {Image::from(SampleRect::of_size(side, side), [&](int x, int y) {
                    return texel(rock.colour(direction_of((vec2(x, y) + 0.5F) / float(side))));
                })}};
    for (const size_t triangles : shape.triangles) {
        ModelPart part = fine_mesh(rock);
        part.indices.resize(meshopt_simplify(part.indices.data(), part.indices.data(), part.indices.size(),
                                             part.vertices[0].position.data(), part.vertices.size(),
                                             sizeof(ModelVertex), 3 * triangles, 1, 0, nullptr));
        part.vertices.resize(meshopt_optimizeVertexFetch(part.vertices.data(), part.indices.data(), part.indices.size(),
                                                         part.vertices.data(), part.vertices.size(),
                                                         sizeof(ModelVertex)));
        for (ModelVertex& vertex : part.vertices) {
            const vec3 direction = direction_of({vertex.uv[0], vertex.uv[1]});
            vertex.normal = to_array(rock.normal(direction, 0.9F / std::sqrt(float(triangles))));
            vertex.colour =
                stored_colour({vec3(mix(0.55F, 1.0F, ramp(-0.3F, 0.6F, vertex.position[1] / shape.radii_m.y))), 1});
        }
        model.levels.push_back({part});
    }
    return model;
}

}  // namespace

Model make_boulder() {
    return make_rock({9, {0, 0.4F, 0}, {1.35F, 1.1F, 1.15F}, 512, {320, 100, 40}});
}

Model make_stone() {
    return make_rock({7, {0, 0.02F, 0}, {0.54F, 0.44F, 0.44F}, 256, {120, 56, 32}});
}

}  // namespace fellwalk::modelling
