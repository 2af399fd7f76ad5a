// Draws patches. Their vertices take their heights from the tile's height texture, and their pixels take one
// fetch from a page.
#pragma once

#include "renderer/passes/page_cache.hpp"
#include "renderer/select/patch_mesh.hpp"
#include "renderer/select/patch_tree.hpp"

namespace fellwalk {

class TerrainPass {
public:
    static Result<TerrainPass> create(const std::filesystem::path& shader_folder);

    TerrainStats draw(std::span<const PatchDraw> draws, const TilePyramid& tiles, const PageCache& pages,
                      const Frame& frame, const RenderSettings& settings);

    // Frees what was held for the patch.
    void drop(TileKey patch) { meshes_.erase(patch); }

private:
    struct Scene {
        const TilePyramid& tiles;
        const PageCache& pages;
        const Frame& frame;
        const RenderSettings& settings;
    };

    struct TileOnGpu {
        uint64_t revision = 0;
        Texture heights;
        Splits splits;
    };

    struct MeshOnGpu {
        std::shared_ptr<TileOnGpu> tile;  // A tile stays on the GPU for as long as a mesh uses it.
        std::tuple<uint64_t, int, Sides> made_from;
        TriangleMesh triangles{2, 4};
    };

    explicit TerrainPass(std::vector<Program> variants) : variants_(std::move(variants)) {}

    std::shared_ptr<TileOnGpu> tile_for(const HeldTile& held);
    const MeshOnGpu& mesh_for(const PatchDraw& draw, const Scene& scene);
    void draw_patches(std::span<const PatchDraw> draws, const Scene& scene, int variant, bool as_wire);

    std::vector<Program> variants_;
    Sampler nearest_ = make_sampler(GL_NEAREST, GL_CLAMP_TO_EDGE);
    Sampler bilinear_ = make_sampler(GL_LINEAR, GL_CLAMP_TO_EDGE);
    Sampler mipmapped_;
    int anisotropy_ = 0;
    TerrainStats stats_;
    std::unordered_map<TileKey, std::weak_ptr<TileOnGpu>> tiles_;
    std::unordered_map<TileKey, MeshOnGpu> meshes_;
};

}  // namespace fellwalk
