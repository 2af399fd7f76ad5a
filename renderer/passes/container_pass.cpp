#include "renderer/passes/container_pass.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "renderer/prepare/noise_images.hpp"
#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

enum Variant : unsigned { haze = 0, clouded = 1, starry = 2, panorama = 4, underwater = 8 };
constexpr int picture_unit = 1;

// The air's colour is taken at each vertex, and changes fastest near the horizon.
constexpr int dome_sectors = 40, dome_rings = 14;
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
        const float up = glm::mix(-0.002F, glm::half_pi<float>(), squared(float(ring) / dome_rings));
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
    return Variants::load({shader_folder / "container.vert", shader_folder / "container.frag", {"air", "picture"}},
                          {"CLOUDED", "STARRY", "PANORAMA", "UNDERWATER"},
                          {haze, clouded, clouded | starry, panorama, underwater})
        .map([](Variants variants) { return ContainerPass(std::move(variants)); });
}

ContainerPass::ContainerPass(Variants variants) : variants_(std::move(variants)), clouds_(make_clouds()) {
    build_cuboid(cuboid_);
    build_dome(dome_);
}

void ContainerPass::draw(const Stage& stage, const Pictures& pictures) const {
    const Camera& camera = stage.frame.camera;
    const Box container = container_around(stage.tiles.shape(), camera.eye, stage.settings.detail.view_distance_m);
    const Area& area = container.area;
    const glm::vec3 half_size((area.east_m - area.west_m) / 2, container.high_m - container.low_m,
                              (area.south_m - area.north_m) / 2);
    const glm::mat4 to_rim =
        glm::translate(glm::mat4(1), camera.offset_of({area.centre().x_m, container.high_m, area.centre().z_m}));

    const MipmappedPicture* picture = pictures.panorama();
    const unsigned sky = picture != nullptr ? panorama : stage.daylight.day < 0.5F ? clouded | starry : clouded;
    bind_texture(picture_unit, (picture != nullptr ? *picture : clouds_).texture, tiling_);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    variants_.use(stage.is_underwater() ? underwater : haze).set("model_to_eye", glm::scale(to_rim, half_size));
    cuboid_.draw();
    // The dome's flat sectors must clear the cuboid's corners.
    variants_.use(stage.is_underwater() ? underwater : sky)
        .set("model_to_eye", glm::scale(to_rim, glm::vec3(1.1F * std::hypot(half_size.x, half_size.z))));
    dome_.draw();
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
}

}  // namespace fellwalk
