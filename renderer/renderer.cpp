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

FrameStats Renderer::draw(const TilePyramid& tiles, const Frame& frame, RenderSettings settings) {
    settings.finest_texel_m = pages_.finest_texel_m();
    const Selection selection = tree_.select(tiles, frame, settings);
    for (const TileKey patch : selection.pages_to_drop) {
        pages_.drop(patch);
        terrain_.drop(patch);
    }
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    pages_.bake(selection.pages_to_bake, tiles, frame.lighting);

    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, frame.camera.width_px, frame.camera.height_px);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(frame.sky.horizon.r, frame.sky.horizon.g, frame.sky.horizon.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const int triangles = terrain_.draw(selection.draws, tiles, pages_, frame, settings);
    if (!frame.sky.plain) {
        container_.draw(container_around(tiles.shape(), frame.camera.eye, settings.detail.view_distance_m), frame);
    }
    return {int(selection.draws.size()), triangles, int(selection.pages_to_bake.size()), tree_.page_count()};
}

}  // namespace fellwalk
