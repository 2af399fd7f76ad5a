#include "renderer/renderer.hpp"

namespace fellwalk {

Result<Renderer> Renderer::create(const std::filesystem::path& shader_folder, const std::vector<Material>& materials) {
    Result<PageCache> pages = PageCache::create(shader_folder, materials);
    if (!pages) return fail(pages);
    Result<TerrainPass> terrain = TerrainPass::create(shader_folder);
    if (!terrain) return fail(terrain);
    Result<ContainerPass> container = ContainerPass::create(shader_folder);
    if (!container) return fail(container);
    return Renderer(std::move(*pages), std::move(*terrain), std::move(*container));
}

FrameStats Renderer::draw(const TilePyramid& tiles, const Frame& frame, const RenderSettings& settings) {
    const std::pair look(frame.lighting, frame.debug.page_content);
    if (std::exchange(page_look_, look) != look) mark_pages_stale(tree_);
    timer_.configure(frame.debug);
    timer_.run(Pass::select,
               [&] { selection_ = select_patches(tree_, tiles, frame, settings, pages_.finest_texel_m()); });
    timer_.run(Pass::pages, [&] { update_pages(tiles, frame); });

    FrameStats stats{.patches = int(selection_.draws.size()),
                     .pages_baked = int(selection_.pages_to_bake.size()),
                     .pages_held = tree_.page_count};
    const bool has_sky = !frame.sky.plain && !frame.debug.overdraw;
    timer_.run(Pass::terrain, [&] {
        glViewport(0, 0, frame.camera.width_px, frame.camera.height_px);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        const glm::vec3 background = frame.debug.overdraw ? glm::vec3(0) : frame.sky.horizon;
        glClearColor(background.r, background.g, background.b, 1);
        glClear(GL_DEPTH_BUFFER_BIT | (has_sky ? 0 : GL_COLOR_BUFFER_BIT));  // The container covers every pixel.
        stats.terrain = terrain_.draw(selection_.draws, tiles, pages_, frame, settings);
    });
    timer_.run(Pass::sky, [&] {
        if (has_sky)
            container_.draw(container_around(tiles.shape(), frame.camera.eye, settings.detail.view_distance_m), frame);
    });
    stats.draw_calls = stats.patches + stats.pages_baked + (has_sky ? ContainerPass::draw_calls : 0);
    stats.passes = timer_.times();
    return stats;
}

void Renderer::update_pages(const TilePyramid& tiles, const Frame& frame) {
    for (const TileKey patch : selection_.pages_to_drop) {
        pages_.drop(patch);
        terrain_.drop(patch);
    }
    if (selection_.pages_to_bake.empty()) return;
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    pages_.bake(selection_.pages_to_bake, tiles, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

}  // namespace fellwalk
