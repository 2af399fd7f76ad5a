#include "renderer/renderer.hpp"

#include <algorithm>
#include <utility>

namespace fellwalk {
namespace {

Camera scaled(Camera camera, double scale) {
    camera.width_px = std::max(1, int(camera.width_px * scale));
    camera.height_px = std::max(1, int(camera.height_px * scale));
    return camera;
}

// While it lasts, foliage has anti-aliased edges too.
struct SoftCutouts {
    explicit SoftCutouts(bool has_samples) {
        if (has_samples) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    }
    SoftCutouts(const SoftCutouts&) = delete;
    SoftCutouts& operator=(const SoftCutouts&) = delete;
    ~SoftCutouts() { glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE); }
};

template <class... Passes>
Result<> all_made(const Result<Passes>&... passes) {
    return first_failure({passes ? Result<>{} : fail(passes)...});
}

}  // namespace

Result<Renderer> Renderer::create(const std::filesystem::path& shader_folder, Scenery scenery) {
    Result<PageBaker> baker = PageBaker::create(shader_folder);
    Result<AirMap> air = AirMap::create(shader_folder);
    Result<TerrainPass> terrain = TerrainPass::create(shader_folder);
    Result<ObjectPass> objects = ObjectPass::create(shader_folder);
    Result<GrassPass> grass = GrassPass::create(shader_folder);
    Result<ContainerPass> container = ContainerPass::create(shader_folder);
    return all_made(baker, air, terrain, objects, grass, container).map([&] {
        return Renderer(std::move(scenery), std::move(*baker), std::move(*air), std::move(*terrain),
                        std::move(*objects), std::move(*grass), std::move(*container));
    });
}

Renderer::Renderer(Scenery scenery, PageBaker baker, AirMap air, TerrainPass terrain, ObjectPass objects,
                   GrassPass grass, ContainerPass container)
    : pages_(std::move(baker)),
      air_(std::move(air)),
      terrain_(std::move(terrain)),
      objects_(std::move(objects)),
      grass_(std::move(grass)),
      container_(std::move(container)) {
    set_scenery(std::move(scenery));
}

void Renderer::set_scenery(Scenery scenery) {
    const bool has_same_objects = scenery_ && scenery.has_objects_of(*scenery_);
    const auto old = std::exchange(scenery_, std::make_unique<const Scenery>(std::move(scenery)));
    pictures_.use(*scenery_);
    has_same_objects ? objects_.follow(*scenery_) : objects_.use(*scenery_);
    silhouettes_.clear();
    grass_.clear();
    air_.forget();
    mark_pages_stale(tree_);
}

FrameStats Renderer::draw(const TilePyramid& tiles, const Frame& frame, const RenderSettings& settings) {
    Frame to_scale = frame;
    to_scale.camera = scaled(frame.camera, settings.render_scale);
    if (frame.frozen_camera) to_scale.frozen_camera = scaled(*frame.frozen_camera, settings.render_scale);
    const Stage stage{tiles, *scenery_, to_scale, settings};

    const std::pair look(frame.plain, frame.debug.page_content);
    if (std::exchange(page_look_, look) != look) mark_pages_stale(tree_);

    silhouettes_.face(stage.daylight.to_light, frame.settle);
    uniforms_.set(stage);
    timer_.configure(frame.debug);
    timer_.run(Pass::select, [&] { selection_ = select_patches(tree_, stage); });
    timer_.run(Pass::pages, [&] { update_pages(stage); });

    FrameStats stats;
    draw_picture(stage, frame.camera, stats);
    stats.patches = int(selection_.draws.size());
    stats.pages_baked = int(selection_.pages_to_bake.size());
    stats.pages_held = tree_.page_count;
    stats.draw_calls += stats.patches + stats.pages_baked + stats.objects.draw_calls;
    stats.passes = timer_.times();
    return stats;
}

void Renderer::update_pages(const Stage& stage) {
    for (const TileKey patch : selection_.pages_to_drop) {
        pages_.drop(patch);
        terrain_.drop(patch);
        grass_.drop(patch);
    }
    const KeptFramebuffer kept;
    if (!stage.frame.plain) air_.update(stage, pictures_);
    if (!selection_.pages_to_bake.empty()) pages_.bake(selection_.pages_to_bake, stage, pictures_, silhouettes_);
}

void Renderer::draw_picture(const Stage& stage, const Camera& window, FrameStats& stats) {
    const Frame& frame = stage.frame;
    const bool has_sky = !frame.plain && !frame.debug.overdraw,
               has_objects = stage.is_dressed() && !frame.debug.bare_land;
    target_.begin(frame.camera, frame.debug.bare_land ? 1 : stage.settings.samples, stage.settings.render_scale != 1);
    air_.bind();
    timer_.run(Pass::objects, [&] {
        glViewport(0, 0, frame.camera.width_px, frame.camera.height_px);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        const glm::vec3 background = frame.plain && !frame.debug.overdraw ? frame.plain->background : glm::vec3(0);
        glClearColor(background.r, background.g, background.b, 1);
        // The container covers every pixel.
        glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | (has_sky ? 0 : GL_COLOR_BUFFER_BIT));
        if (!has_objects) return;
        const SoftCutouts soft(stage.settings.samples > 1);
        objects_.draw_meshes(selection_, stage, silhouettes_, stats.objects);
        if (!stage.is_underwater()) grass_.draw(selection_.draws, pages_, stage, stats.objects);
    });
    timer_.run(Pass::terrain, [&] { stats.terrain = terrain_.draw(selection_.draws, {stage, pages_}); });
    timer_.run(Pass::sprites, [&] {
        const SoftCutouts soft(stage.settings.samples > 1);
        if (has_objects && !stage.is_underwater()) objects_.draw_sprites(stage, stats.objects);
    });
    timer_.run(Pass::sky, [&] {
        if (has_sky) container_.draw(stage, pictures_);
    });
    timer_.run(Pass::water, [&] {
        if (stats.terrain.water_triangles > 0 && !frame.debug.bare_land)
            terrain_.draw_water(selection_.draws, {stage, pages_}, pictures_.ripples().texture, target_.mirror());
        target_.finish(window);
    });
    stats.draw_calls = has_sky ? ContainerPass::draw_calls : 0;
}

}  // namespace fellwalk
