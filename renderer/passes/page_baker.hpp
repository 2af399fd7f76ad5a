// Blends and lights the ground of one patch, four materials a pass.
#pragma once

#include <filesystem>
#include <optional>

#include "renderer/gl/program.hpp"
#include "renderer/passes/pictures.hpp"
#include "renderer/prepare/page_light.hpp"
#include "renderer/prepare/page_source.hpp"
#include "renderer/stage.hpp"

namespace fellwalk {

// What the terrain pass must know of a baked page.
struct PageWater {
    bool is_wet = false;
    std::optional<Texture> flow;
    glm::vec4 to_flow{0};  // An offset and a scale, from the page's coordinates.
};

class PageBaker {
public:
    static Result<PageBaker> create(const std::filesystem::path& shader_folder);

    // Before a frame's pages.
    void prepare() const;
    // Into the bound framebuffer, which is `side` texels across.
    PageWater bake(TileKey patch, int side, const Stage& stage, const Pictures& pictures, Silhouettes& silhouettes);

private:
    explicit PageBaker(Variants variants);
    PageWater upload_light(const PageLight& light) const;

    Variants variants_;
    VertexArray no_vertices_;
    Sampler tiling_ = make_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT),
            clamped_ = make_sampler(GL_LINEAR, GL_CLAMP_TO_EDGE);
    MipmappedPicture mottle_;
    Texture weights_, normals_, land_, canopy_, dappling_, no_flow_;
};

}  // namespace fellwalk
