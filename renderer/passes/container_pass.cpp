#include "renderer/passes/container_pass.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "renderer/passes/sky_uniforms.hpp"

namespace fellwalk {
namespace {

constexpr int dome_sectors = 16, dome_rings = 4;
constexpr double floor_clearance_m = 1, wall_clearance_m = 0.25;

// From -1 to 1 across, and from -1 up to its open top at 0.
void build_cuboid(TriangleMesh& mesh) {
    const std::vector<glm::vec3> corners{{-1, 0, -1},  {1, 0, -1},  {1, 0, 1},  {-1, 0, 1},
                                         {-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}};
    std::vector<uint16_t> indices{4, 7, 6, 4, 6, 5};
    for (uint16_t top = 0; top < 4; ++top) {
        const auto next = uint16_t((top + 1) % 4), foot = uint16_t(top + 4), next_foot = uint16_t(next + 4);
        indices.insert(indices.end(), {top, foot, next, next, foot, next_foot});
    }
    mesh.upload(corners, indices);
}

// Of radius 1. It starts just under its equator, so that no pixel falls between it and the cuboid's rim.
void build_dome(TriangleMesh& mesh) {
    std::vector<glm::vec3> vertices;
    std::vector<uint16_t> indices;
    for (int ring = 0; ring <= dome_rings; ++ring) {
        const float up = glm::mix(-0.002F, glm::half_pi<float>(), float(ring) / dome_rings);
        for (int sector = 0; sector < dome_sectors; ++sector) {
            const float around = glm::two_pi<float>() * float(sector) / dome_sectors;
            const float radius = ring == dome_rings ? 0 : std::cos(up);
            vertices.emplace_back(radius * std::cos(around), std::sin(up), radius * std::sin(around));
            if (ring == dome_rings) continue;
            const auto low = uint16_t(ring * dome_sectors + sector),
                       next = uint16_t(ring * dome_sectors + (sector + 1) % dome_sectors);
            const auto high = uint16_t(low + dome_sectors), next_high = uint16_t(next + dome_sectors);
            indices.insert(indices.end(), {low, next, high, high, next, next_high});
        }
    }
    mesh.upload(vertices, indices);
}

}  // namespace

double container_floor_m(const WorldShape& shape) {
    return shape.range.low_m - floor_clearance_m;
}

Box container_around(const WorldShape& shape, WorldPos eye, double view_distance_m) {
    const Area walls = shape.size ? shape.extent() : Area::around(eye.ground(), view_distance_m);
    // A camera that is let outside takes the walls with it.
    const Area held = Area::around(eye.ground(), wall_clearance_m);
    return {{std::min(walls.west_m, held.west_m), std::min(walls.north_m, held.north_m),
             std::max(walls.east_m, held.east_m), std::max(walls.south_m, held.south_m)},
            std::min(container_floor_m(shape), eye.y_m - floor_clearance_m),
            eye.y_m};
}

Result<ContainerPass> ContainerPass::create(const std::filesystem::path& shader_folder) {
    return Program::load(shader_folder / "container").map([](Program program) {
        return ContainerPass(std::move(program));
    });
}

ContainerPass::ContainerPass(Program program) : program_(std::move(program)) {
    build_cuboid(cuboid_);
    build_dome(dome_);
}

void ContainerPass::draw(const Box& container, const Frame& frame) const {
    const Camera& camera = frame.camera;
    const Area& area = container.area;
    const glm::vec3 half_size((area.east_m - area.west_m) / 2, container.high_m - container.low_m,
                              (area.south_m - area.north_m) / 2);
    const glm::mat4 to_rim =
        glm::translate(glm::mat4(1), camera.offset_of({area.centre().x_m, container.high_m, area.centre().z_m}));

    program_.use();
    set_sky_uniforms(program_, frame);
    program_.set("eye_to_clip", camera.eye_to_clip());
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    program_.set("model_to_eye", glm::scale(to_rim, half_size));
    cuboid_.draw();
    // The dome's flat sectors must clear the cuboid's corners.
    program_.set("model_to_eye", glm::scale(to_rim, glm::vec3(1.1F * std::hypot(half_size.x, half_size.z))));
    dome_.draw();
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
}

}  // namespace fellwalk
