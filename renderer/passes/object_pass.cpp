#include "renderer/passes/object_pass.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer/objects/model_picture.hpp"
#include "renderer/prepare/page_light.hpp"
#include "renderer/select/frustum.hpp"

namespace fellwalk {
namespace {

constexpr int strips_unit = 1, strip_mips = 6;
constexpr double regrow_interval_s = 0.25, stale_hours = 0.05;
constexpr double earliest_share = 0.6;  // Of a ring's inner edge: its first stand-ins appear a little further out.

std::vector<uint16_t> quad_indices(size_t vertex_count) {
    std::vector<uint16_t> indices;
    for (size_t first = 0; first < vertex_count; first += 4) {
        for (const size_t corner : {0, 1, 2, 0, 2, 3}) indices.push_back(uint16_t(first + corner));
    }
    return indices;
}

glm::vec3 corner_of(TileKey patch, const WorldShape& shape, const Camera& camera) {
    const Area area = shape.area_of(patch);
    return camera.offset_of({area.west_m, 0, area.north_m});
}

double furthest_m(const Box& box, WorldPos eye) {
    return std::hypot(std::max(eye.x_m - box.area.west_m, box.area.east_m - eye.x_m),
                      std::max(eye.y_m - box.low_m, box.high_m - eye.y_m),
                      std::max(eye.z_m - box.area.north_m, box.area.south_m - eye.z_m));
}

Box widened(const Box& box, double across_m, double up_m) {
    const Area& area = box.area;
    return {{area.west_m - across_m, area.north_m - across_m, area.east_m + across_m, area.south_m + across_m},
            box.low_m,
            box.high_m + up_m};
}

}  // namespace

Result<ObjectPass> ObjectPass::create(const std::filesystem::path& shader_folder) {
    Result<MeshPass> meshes = MeshPass::create(shader_folder);
    if (!meshes) return fail(meshes);
    return Variants::load({shader_folder / "sprite.vert", shader_folder / "object.frag", {"air", "picture"}},
                          {"SPRITE", "DISSOLVING"}, {1, 3})
        .map([&](Variants variants) { return ObjectPass(std::move(*meshes), std::move(variants)); });
}

void ObjectPass::use(const Scenery& scenery) {
    meshes_.use(scenery);
    thickets_.clear();
    wanted_.clear();

    std::vector<Image> strips(std::min(scenery.shapes().size(), SpriteStrip::max_shapes));
    tbb::parallel_for(size_t{0}, strips.size(),
                      [&](size_t index) { strips[index] = SpriteStrip::of(scenery.shapes()[index]); });
    glActiveTexture(GL_TEXTURE0 + strips_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, strips_.id());
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, strip_mips - 1);
    for (int mip = 0; mip < strip_mips; ++mip) {
        const SampleRect size = strips[0].rect();
        glTexImage3D(GL_TEXTURE_2D_ARRAY, mip, GL_RGBA8, size.width(), size.depth(), GLsizei(strips.size()), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        for (size_t layer = 0; layer < strips.size(); ++layer) {
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, mip, 0, 0, GLint(layer), size.width(), size.depth(), 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, strips[layer].values().data());
            strips[layer] = halved_cutout(strips[layer]);
        }
    }
}

void ObjectPass::follow(const Scenery& scenery) {
    for (auto& [patch, held] : thickets_) {
        for (LitObject& object : held.thicket.objects) object.shape = &scenery.shapes()[object.shape->index];
    }
}

// All round, so that a turn finds them ready.
std::vector<ObjectPass::Wanted> ObjectPass::list_wanted(const Selection& selection, const Stage& stage) const {
    const WorldShape& shape = stage.tiles.shape();
    const WorldPos eye = stage.chooser().eye;
    const Frustum frustum(stage.chooser());
    const double tallest_m = max_object_scale * stage.scenery.tallest_m();
    std::vector<Wanted> wanted;
    for (int level = 0; level <= shape.top_level(); ++level) {
        const double from_m = level > 0 ? ranges_.ring_end_m(level - 1) : 0, to_m = ranges_.ring_end_m(level);
        for_each_sample(
            shape.tiles_over(Area::around(eye.ground(), from_m < to_m ? to_m : 0), level - 1), [&](int x, int z) {
                const TileKey patch{level - 1, x, z};
                const HeldTile* held = stage.tiles.find(patch.parent());
                if (held == nullptr || (level == 0 ? held->tile->objects : held->tile->cover).empty()) return;
                const Box& ground = held->quadrants[patch.quadrant()];
                const double distance_m = ground.distance_m(eye);
                if (distance_m > to_m || furthest_m(ground, eye) < earliest_share * from_m) return;
                const bool is_in_view =
                    frustum.touches(widened(ground, tallest_m / 2, tallest_m)) && selection.may_show_objects_on(patch);
                wanted.push_back({patch, distance_m, is_in_view || !stage.settings.culling});
            });
    }
    std::ranges::stable_sort(wanted, {},
                             [](const Wanted& each) { return std::pair(!each.is_in_view, each.distance_m); });
    return wanted;
}

bool ObjectPass::is_stale(Held& held, TileKey patch, const Stage& stage) const {
    const bool settles = stage.frame.settle;
    if (!settles && clock_s_ < held.grown_s + regrow_interval_s) return false;
    if (std::abs(held.hour - stage.frame.hour) > (settles ? 0 : stale_hours)) return true;
    if (std::exchange(held.checked_revision, stage.tiles.revision()) == stage.tiles.revision()) return false;
    // Light from afar changes too little to be worth following, but a settled picture must not depend on the past.
    return settles || held.version != page_version(patch, stage.tiles);
}

void ObjectPass::update(const Stage& stage, Silhouettes& silhouettes) {
    int budget = stage.frame.settle ? int(wanted_.size()) : stage.settings.pages_per_frame / 2;
    for (const auto& [patch, distance_m, is_in_view] : wanted_) {
        const auto found = thickets_.find(patch);
        if (found != thickets_.end()) found->second.is_wanted = true;
        if (found != thickets_.end() && stage.frame.settle) found->second.born_s = -stage.settings.fade_s;
        if (budget == 0 || (found != thickets_.end() && (!is_in_view || !is_stale(found->second, patch, stage))))
            continue;
        const bool grows = is_in_view && !stage.frame.settle;
        const double born_s = found != thickets_.end() ? found->second.born_s
                              : grows                  ? clock_s_
                                                       : -stage.settings.fade_s;
        Held& held = thickets_[patch] = {grow_thicket(patch, stage, silhouettes),
                                         {},
                                         page_version(patch, stage.tiles),
                                         stage.frame.settle ? stage.tiles.revision() : 0,
                                         stage.frame.hour,
                                         clock_s_,
                                         born_s,
                                         true};
        if (held.thicket.objects.empty()) continue;
        const std::vector<SpriteVertex> sprites = std::exchange(held.thicket.sprites, {});
        held.sprites.emplace(TriangleMesh({4, 4, 4, 3, 2})).upload(sprites, quad_indices(sprites.size()));
        // One that is not yet in view can wait its turn.
        budget = is_in_view || stage.frame.settle ? budget - 1 : 0;
    }
    for (auto entry = thickets_.begin(); entry != thickets_.end();)
        entry = std::exchange(entry->second.is_wanted, false) ? std::next(entry) : thickets_.erase(entry);
}

void ObjectPass::add_meshes(const Wanted& wanted, const Thicket& thicket, const Stage& stage) {
    const WorldShape& shape = stage.tiles.shape();
    const Frustum frustum(stage.chooser());
    const glm::vec3 from_chooser = corner_of(wanted.patch, shape, stage.chooser()),
                    from_eye = corner_of(wanted.patch, shape, stage.frame.camera);
    for (const LitObject& object : thicket.objects) {
        const glm::vec3 foot = from_chooser + object.foot;
        const float distance_m = glm::length(foot);
        if (distance_m >= object.mesh_m) continue;
        const float size_m = object.scale * object.shape->size_m();
        const glm::vec3 reach = object.is_tilted() ? glm::vec3(size_m)
                                                   : glm::vec3(object.scale * object.shape->radius_m, size_m,
                                                               object.scale * object.shape->radius_m);
        if (!stage.settings.culling || frustum.touches(foot - reach, foot + reach))
            meshes_.add(object, from_eye + object.foot, distance_m, ranges_);
    }
}

void ObjectPass::draw_meshes(const Selection& selection, const Stage& stage, Silhouettes& silhouettes,
                             ObjectStats& stats) {
    clock_s_ += stage.frame.elapsed_s;
    const ObjectRanges ranges = ObjectRanges::of(stage);
    if (std::exchange(ranges_, ranges) != ranges) thickets_.clear();
    wanted_ = list_wanted(selection, stage);
    update(stage, silhouettes);
    std::erase_if(wanted_, [&](const Wanted& each) {
        return !each.is_in_view || !thickets_.contains(each.patch) || !thickets_.at(each.patch).sprites;
    });

    for (const Wanted& wanted : wanted_) {
        const Thicket& thicket = thickets_.at(wanted.patch).thicket;
        if (wanted.distance_m < thicket.mesh_m) add_meshes(wanted, thicket, stage);
    }
    const Frustum frustum(stage.chooser());
    for (const Figure& figure : stage.frame.figures) {
        const glm::vec3 feet = stage.chooser().offset_of(figure.feet);
        if (frustum.touches(feet - 2.0F, feet + 2.0F)) meshes_.add(figure, stage);
    }
    meshes_.draw(stats);
}

void ObjectPass::draw_sprites(const Stage& stage, ObjectStats& stats) const {
    glActiveTexture(GL_TEXTURE0 + strips_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, strips_.id());
    glBindSampler(strips_unit, sampler_.id());
    for (const Wanted& wanted : wanted_) {
        const Held& held = thickets_.at(wanted.patch);
        const std::vector<LitObject>& objects = held.thicket.objects;
        const auto count = int(std::ranges::lower_bound(objects, wanted.distance_m, std::greater{}, &LitObject::end_m) -
                               objects.begin());
        if (count == 0) continue;
        const Program& program = variants_.use(wanted.distance_m < held.thicket.mesh_m ? 3 : 1);
        program.set("thicket", glm::vec4(corner_of(wanted.patch, stage.tiles.shape(), stage.frame.camera),
                                         ramp(0.0, stage.settings.fade_s + 1e-6, clock_s_ - held.born_s + 1e-6)));
        held.sprites->draw(2 * count);
        stats = {stats.objects + count, stats.triangles + 2 * count, stats.draw_calls + 1};
    }
}

}  // namespace fellwalk
