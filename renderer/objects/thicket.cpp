#include "renderer/objects/thicket.hpp"

#include "renderer/objects/model_picture.hpp"
#include "renderer/prepare/land_light.hpp"
#include "renderer/select/patch.hpp"

namespace fellwalk {
namespace {

constexpr float least_sprite_px = 3;
constexpr float least_mesh_size_m =
    9;                           // Small things stay meshes as far out as things this large, or they would look flat.
constexpr float stagger = 0.2F;  // Each object changes over at its own distance, so that no ring shows.
constexpr float grove_crowd = 5;

// Overlapping copies of the views, some shorter than others.
void paint_grove(Image& strip) {
    constexpr int width = SpriteStrip::view_width, last_row = SpriteStrip::height - 1;
    for (const auto& [view, tallness] : {std::pair{1, 0.94F}, {3, 1.0F}, {0, 0.74F}, {4, 0.8F}, {2, 0.84F}}) {
        for (int row = 0; row <= last_row; ++row) {
            const int from_row = last_row - int(float(last_row - row) / tallness);
            for (int column = 0; column < width && from_row >= 0; ++column) {
                const Rgba pixel = strip(view * width + column, from_row);
                if (pixel[3] > 0) strip(SpriteStrip::natural_views * width + view * width / 2 + column, row) = pixel;
            }
        }
    }
}

void add_sprite(std::vector<SpriteVertex>& sprites, const LitObject& object, float from_m) {
    const ModelShape& shape = *object.shape;
    const bool is_grove = object.crowd > grove_crowd / 2;
    const int views = is_grove ? SpriteStrip::views - SpriteStrip::natural_views : 1;
    const int view = is_grove        ? SpriteStrip::natural_views
                     : shape.natural ? object.placement.y_turn * SpriteStrip::natural_views / Placement::y_steps
                                     : 0;
    const float growth = std::clamp(std::sqrt(object.crowd / (is_grove ? grove_crowd : 1)), 1.0F, 1.4F);
    const float yaw_turns = shape.natural ? -1 : float(object.placement.y_turn) / Placement::y_steps;
    const glm::vec3 size_m = object.scale * (is_grove ? growth : 1) *
                             glm::vec3((is_grove ? float(views) : growth) * shape.radius_m,
                                       (shape.high_m - shape.low_m) / 2, (shape.high_m + shape.low_m) / 2);
    const auto layer = float(shape.index < SpriteStrip::max_shapes ? shape.index : Scenery::marker_shape);
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
        sprites.push_back({glm::vec4(object.foot, layer),
                           glm::vec4(size_m * glm::vec3(corner, 1), yaw_turns),
                           {(float(view) + float(views) * (corner.x + 1) / 2) / SpriteStrip::views, (1 - corner.y) / 2,
                            from_m, object.end_m},
                           object.tint(),
                           {corner.y < 0 ? object.light.x : object.light.y, object.light.z}});
    }
}

LitObject with_ranges(const Standing& object, glm::vec3 light, int level, const ObjectRanges& ranges) {
    const float size_m = object.scale * object.shape->size_m();
    const float end_m =
        std::min(ranges.ring_end_m(level), size_m * ranges.focal_px / least_sprite_px) * (1 - stagger * object.luck);
    // A sprite is always upright.
    const bool leans =
        object.is_tilted() && !(object.shape->natural && object.shape->high_m < 2 * object.shape->radius_m);
    const float mesh_m =
        leans ? end_m : std::min(end_m, std::max(size_m, least_mesh_size_m) * ranges.focal_px / ranges.sprite_px);
    return {object, light, level == 0 ? mesh_m : 0, end_m};
}

}  // namespace

Image SpriteStrip::of(const ModelShape& shape) {
    Image strip(SampleRect::of_size(views * view_width, height));
    const int count = shape.natural ? natural_views : views;
    for (int view = 0; view < count; ++view)
        strip.paste(side_picture(shape, float(view) / float(count),
                                 {view * view_width, 0, (view + 1) * view_width - 1, height - 1}));
    if (shape.natural) paint_grove(strip);
    // Filtering takes in the colour of the holes too.
    const glm::ivec3 mean = 255.0F * shape.mean;
    std::ranges::replace(strip.values(), Rgba{}, Rgba{uint8_t(mean.r), uint8_t(mean.g), uint8_t(mean.b), 0});
    return strip;
}

ObjectRanges ObjectRanges::of(const Stage& stage) {
    const double focal_px = stage.chooser().focal_px(),
                 held_m = stage.tiles.shape().spacing_m * focal_px / stage.settings.detail.sample_px;
    return {float(0.92 * held_m),
            float(std::min(stage.settings.object_distance_m, stage.settings.detail.view_distance_m)), float(focal_px),
            float(stage.settings.sprite_px)};
}

glm::vec3 LitObject::tint() const {
    const float warmth = glm::fract(7.3F * luck) - 0.5F, brightness = glm::fract(29.7F * luck) - 0.5F;
    return shape->natural ? 1.0F + 0.2F * brightness + glm::vec3(0.14F, 0.04F, -0.06F) * warmth : glm::vec3(1);
}

glm::vec3 light_at(WorldPos feet, const Stage& stage) {
    const Tile* tile = stage.tiles.finest_tile_at(feet.ground());
    if (tile == nullptr) return glm::vec3(1);
    const double cell_m = stage.tiles.shape().cell_m(tile->key.level);
    const int x = int(std::floor(feet.x_m / cell_m)), z = int(std::floor(feet.z_m / cell_m));
    const LandLight land = light_land(stage.tiles, tile->key.level, {x, z, x, z}, stage.daylight.to_light);
    const float sun = land.sun(x, z, float(feet.y_m) + 1);
    return {sun, sun, land.sky(x, z)};
}

Thicket grow_thicket(TileKey patch, const Stage& stage, Silhouettes& silhouettes) {
    const WorldShape& shape = stage.tiles.shape();
    const Tile& tile = *stage.tiles.find(patch.parent())->tile;
    const int level = tile.key.level;
    const SampleRect samples = patch.samples_in_parent(),
                     cells{samples.west, samples.north, samples.east - 1, samples.south - 1};
    const GroundPos origin{shape.area_of(patch).west_m, shape.area_of(patch).north_m};
    const std::vector<Standing> standing = level == 0 ? objects_in(cells, origin, stage.tiles, stage.scenery)
                                                      : stand_ins_on(tile, samples, origin, shape, stage.scenery);
    if (standing.empty()) return {};

    const glm::vec3 to_light = stage.daylight.to_light;
    const LandLight land = light_land(stage.tiles, level, samples, to_light);
    const ObjectShadows shadows(level == 0
                                    ? objects_in(ObjectShadows::casting_cells(cells, to_light, shape, stage.scenery),
                                                 origin, stage.tiles, stage.scenery)
                                    : std::vector<Standing>{},
                                silhouettes);
    const ObjectRanges ranges = ObjectRanges::of(stage);
    Thicket thicket;
    for (const Standing& object : standing) {
        const glm::ivec2 sample = glm::ivec2(samples.west, samples.north) +
                                  glm::ivec2(glm::vec2(object.foot.x, object.foot.z) / float(shape.cell_m(level)));
        const auto sun_at = [&](float share) {
            const glm::vec3 point = object.foot + glm::vec3(0, share * object.scale * object.shape->high_m, 0);
            // Stand-ins get what a forest's own trees would let through.
            return land.sun(sample.x, sample.y, point.y) * (level == 0 ? shadows.light_at(point) : share + 0.15F);
        };
        const LitObject& lit = thicket.objects.emplace_back(
            with_ranges(object, {sun_at(0.3F), sun_at(0.85F), land.sky(sample.x, sample.y)}, level, ranges));
        thicket.mesh_m = std::max(thicket.mesh_m, lit.mesh_m);
    }
    std::ranges::stable_sort(thicket.objects, std::greater{}, &LitObject::end_m);
    for (const LitObject& object : thicket.objects)
        add_sprite(thicket.sprites, object,
                   level == 0 ? object.mesh_m
                              : ranges.ring_end_m(level - 1) * (1 - stagger * glm::fract(13.1F * object.luck)));
    return thicket;
}

}  // namespace fellwalk
