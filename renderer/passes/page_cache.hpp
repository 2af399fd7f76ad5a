// Blends and lights the ground once, into pages, so that a pixel on screen costs one fetch however many materials
// lie under it.
#pragma once

#include "renderer/frame.hpp"
#include "renderer/gl/objects.hpp"
#include "renderer/gl/program.hpp"
#include "renderer/select/page_source.hpp"

namespace fellwalk {

class PageCache {
public:
    static Result<PageCache> create(const std::filesystem::path& shader_folder, const std::vector<Material>& materials);

    // Leaves another framebuffer and viewport in force.
    void bake(std::span<const TileKey> patches, const TilePyramid& tiles, const Frame& frame);
    void drop(TileKey patch);

    const Texture& page(TileKey patch) const { return pages_.at(patch).texture; }

    // Pages with texels smaller than this would show nothing more.
    double finest_texel_m() const { return finest_texel_m_; }

    // A page that holds the grain of a material would shimmer without mip-maps. Coarser pages are smooth enough
    // for a bilinear fetch, at about half the cost.
    bool needs_mipmaps(double texel_m) const { return texel_m < grain_m_; }

private:
    struct Page {
        Texture texture;
        Framebuffer target;
    };

    // A page is seen square on, so one mip-map serves all of it. Each is a texture of its own, and choosing it here
    // spares the shader the work, which is more than half of a fetch.
    class TilingTexture {
    public:
        explicit TilingTexture(const Image& image);

        // Returns the offset and scale that take a page's coordinates to the texture's.
        glm::vec4 bind(int unit, double repeat_m, const Area& page_area, int page_side) const;

    private:
        int side_;
        std::vector<Texture> levels_;
    };

    struct LoadedMaterial {
        TilingTexture colour;
        double repeat_m;
        glm::vec3 mottle;
    };

    PageCache(std::vector<Program> variants, const std::vector<Material>& materials);

    Page& page_for(TileKey patch);
    void bake_page(TileKey patch, const TilePyramid& tiles, PageContent content);
    void bind_materials(const Program& program, const WeightPass& pass, const Area& area, int side) const;

    std::vector<Program> variants_;
    VertexArray no_vertices_;
    Sampler tiling_ = make_sampler(GL_LINEAR, GL_REPEAT), clamped_ = make_sampler(GL_LINEAR, GL_CLAMP_TO_EDGE);
    TilingTexture mottle_;
    Texture normals_, weights_;
    std::vector<LoadedMaterial> materials_;
    double finest_texel_m_ = max_spacing_m, grain_m_ = 0;
    std::unordered_map<TileKey, Page> pages_;
    std::array<std::vector<Page>, 2> spare_pages_;  // By page_shrink.
};

}  // namespace fellwalk
