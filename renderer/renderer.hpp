// Draws a world from its tiles. It holds only copies that it can rebuild, and belongs to the thread whose
// OpenGL 3.3 context was current when it was made.
#pragma once

#include "renderer/passes/container_pass.hpp"
#include "renderer/passes/terrain_pass.hpp"

namespace fellwalk {

class Renderer {
public:
    // There must be at least one material.
    static Result<Renderer> create(const std::filesystem::path& shader_folder, const std::vector<Material>& materials);

    // Into the bound framebuffer. One renderer draws one pyramid for its whole life.
    FrameStats draw(const TilePyramid& tiles, const Frame& frame, RenderSettings settings);

private:
    Renderer(PageCache pages, TerrainPass terrain, ContainerPass container)
        : pages_(std::move(pages)), terrain_(std::move(terrain)), container_(std::move(container)) {}

    PatchTree tree_;
    PageCache pages_;
    TerrainPass terrain_;
    ContainerPass container_;
};

}  // namespace fellwalk
