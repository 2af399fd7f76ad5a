// Draws a world from its tiles. It holds only copies that it can rebuild, and belongs to the thread whose
// OpenGL 3.3 context was current when it was made.
#pragma once

#include "renderer/passes/container_pass.hpp"
#include "renderer/passes/pass_timer.hpp"
#include "renderer/passes/terrain_pass.hpp"

namespace fellwalk {

class Renderer {
public:
    // There must be at least one material.
    static Result<Renderer> create(const std::filesystem::path& shader_folder, const std::vector<Material>& materials);

    // Into the bound framebuffer. One renderer draws one pyramid for its whole life.
    FrameStats draw(const TilePyramid& tiles, const Frame& frame, const RenderSettings& settings);

    // For overlays: what the last frame drew, and a drawn patch's page.
    std::span<const PatchDraw> drawn() const { return selection_.draws; }
    const Texture& page(TileKey patch) const { return pages_.page(patch); }

private:
    Renderer(PageCache pages, TerrainPass terrain, ContainerPass container)
        : pages_(std::move(pages)), terrain_(std::move(terrain)), container_(std::move(container)) {}

    void update_pages(const TilePyramid& tiles, const Frame& frame);

    PatchTree tree_;
    Selection selection_;
    std::pair<Lighting, PageContent> page_look_;  // What the pages were baked with.
    PassTimer timer_;
    PageCache pages_;
    TerrainPass terrain_;
    ContainerPass container_;
};

}  // namespace fellwalk
