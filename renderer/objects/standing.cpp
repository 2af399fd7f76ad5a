#include "renderer/objects/standing.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/prepare/gather.hpp"
#include "renderer/prepare/noise_images.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr int stand_in_spacing = 4;  // In samples.

// At sample coordinates (x, z).
Standing stand(const Tile& tile, double x, double z, GroundPos origin, const WorldShape& shape, const ModelShape& model,
               glm::vec4 luck) {
    const double cell_m = shape.cell_m(tile.key.level);
    return {.foot = {x * cell_m - origin.x_m, shape.range.metres(surface_at(tile.heights, x, z).height),
                     z * cell_m - origin.z_m},
            .shape = &model,
            .scale = model.natural ? glm::mix(2 - max_object_scale, max_object_scale, luck.x) : 1,
            .luck = luck.y};
}

}  // namespace

glm::mat3 Standing::rotation() const {
    const auto turned = [](const glm::mat4& before, int turn, int steps, glm::vec3 axis) {
        return turn == 0 ? before : glm::rotate(before, glm::two_pi<float>() * float(turn) / float(steps), axis);
    };
    // The last factor acts first.
    const glm::mat4 by_y = turned(glm::mat4(1), placement.y_turn, Placement::y_steps, {0, 1, 0});
    return turned(turned(by_y, placement.x_turn, Placement::tilt_steps, {1, 0, 0}), placement.z_turn,
                  Placement::tilt_steps, {0, 0, 1});
}

std::vector<Standing> objects_in(const SampleRect& cells, GroundPos origin, const TilePyramid& tiles,
                                 const Scenery& scenery) {
    std::vector<Standing> objects;
    for_each_held_tile(tiles, 0, {cells.west, cells.north, cells.east + 1, cells.south + 1}, [&](const HeldTile& held) {
        const Tile& tile = *held.tile;
        for_each_sample(cells.overlap(tile.objects.rect()), [&](int x, int z) {
            const Placement placement = Placement::of(tile.objects(x, z));
            const ModelShape* model = placement.id != 0 ? scenery.shape_of(placement.id) : nullptr;
            const double spacing_m = tiles.shape().spacing_m;
            if (model == nullptr || !tiles.shape().extent().contains({(x + 0.5) * spacing_m, (z + 0.5) * spacing_m}))
                return;
            objects.emplace_back(stand(tile, x + 0.5, z + 0.5, origin, tiles.shape(), *model, luck_at(x, z, 0)))
                .placement = placement;
        });
    });
    return objects;
}

std::vector<Standing> stand_ins_on(const Tile& tile, const SampleRect& samples, GroundPos origin,
                                   const WorldShape& shape, const Scenery& scenery) {
    std::vector<Standing> objects;
    if (tile.cover.empty()) return objects;
    const float cells_each = std::ldexp(float(stand_in_spacing * stand_in_spacing), 2 * tile.key.level);
    for (int north = samples.north; north + stand_in_spacing <= samples.south; north += stand_in_spacing) {
        for (int west = samples.west; west + stand_in_spacing <= samples.east; west += stand_in_spacing) {
            const glm::vec4 place = luck_at(west, north, uint32_t(tile.key.level));
            const double x = west + stand_in_spacing * double(place.x), z = north + stand_in_spacing * double(place.y);
            const Cover cover = Cover::of(tile.cover(int(std::lround(x)), int(std::lround(z))));
            const float expected = cells_each * float(cover.density) / Cover::counted_cells;
            const ModelShape* model = expected > place.z ? scenery.shape_of(cover.kind) : nullptr;
            // Buildings and the like are never invented.
            if (model == nullptr || !model->natural) continue;
            Standing& object = objects.emplace_back(stand(tile, x, z, origin, shape, *model, luck_at(north, west, 99)));
            object.placement.y_turn = uint8_t(place.w * Placement::y_steps);
            object.crowd = std::max(1.0F, expected);
        }
    }
    return objects;
}

}  // namespace fellwalk
