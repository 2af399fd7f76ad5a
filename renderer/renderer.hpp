// Draws a world from its tiles. It holds only copies that it can rebuild, and belongs to the thread whose
// OpenGL 3.3 context was current when it was made.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "renderer/passes/air_map.hpp"
#include "renderer/passes/container_pass.hpp"
#include "renderer/passes/frame_uniforms.hpp"
#include "renderer/passes/grass_pass.hpp"
#include "renderer/passes/object_pass.hpp"
#include "renderer/passes/pass_timer.hpp"
#include "renderer/passes/render_target.hpp"
#include "renderer/passes/terrain_pass.hpp"

namespace fellwalk {

class Renderer {
public:
    static Result<Renderer> create(const std::filesystem::path& shader_folder, Scenery scenery);

    // Pages follow over the next few frames.
    void set_scenery(Scenery scenery);

    // Into the bound framebuffer, whose depth is filled only at one sample a pixel and a render scale of 1. One
    // renderer draws one pyramid for its whole life.
    FrameStats draw(const TilePyramid& tiles, const Frame& frame, const RenderSettings& settings);

    // For overlays: what the last frame drew, and a drawn patch's page.
    std::span<const PatchDraw> drawn() const { return selection_.draws; }
    const Texture& page(TileKey patch) const { return pages_.page(patch).texture; }

private:
    Renderer(Scenery scenery, PageBaker baker, AirMap air, TerrainPass terrain, ObjectPass objects, GrassPass grass,
             ContainerPass container);
    void update_pages(const Stage& stage);
    void draw_picture(const Stage& stage, const Camera& window, FrameStats& stats);

    std::unique_ptr<const Scenery> scenery_;  // Thickets point into it.
    Pictures pictures_;
    Silhouettes silhouettes_;
    PatchTree tree_;
    Selection selection_;
    std::pair<std::optional<PlainLook>, PageContent> page_look_;  // What the pages were baked with.

    PassTimer timer_;
    FrameUniforms uniforms_;
    RenderTarget target_;

    PageCache pages_;
    AirMap air_;
    TerrainPass terrain_;
    ObjectPass objects_;
    GrassPass grass_;
    ContainerPass container_;
};

}  // namespace fellwalk
