// Draws patches. Their vertices take their heights from the tile's height texture, and their pixels take one
// fetch from a page.
#pragma once

#include "renderer/passes/page_cache.hpp"
#include "renderer/prepare/patch_mesh.hpp"
#include "renderer/select/patch_tree.hpp"

namespace fellwalk {

class TerrainPass {
public:
    static Result<TerrainPass> create(const std::filesystem::path& shader_folder);

    struct Scene {
        const Stage& stage;
        const PageCache& pages;
    };

    TerrainStats draw(std::span<const PatchDraw> draws, const Scene& scene);

    // Over the patches that `draw` has just drawn. `mirror` holds the picture so far.
    void draw_water(std::span<const PatchDraw> draws, const Scene& scene, const Texture& ripples,
                    const Texture& mirror);

    // Frees what was held for the patch.
    void drop(TileKey patch) { meshes_.erase(patch); }

private:
    struct TileOnGpu {
        uint64_t revision = 0;
        Heights surface;  // Empty where it is the ground.
        Texture heights;
        Splits splits;
    };

    struct MeshOnGpu {
        std::shared_ptr<TileOnGpu> tile;  // A tile stays on the GPU for as long as a mesh uses it.
        std::tuple<uint64_t, int, Sides> made_from;
        TriangleMesh triangles{{2, 4}};
        int dry_count = 0;  // These come first.
    };

    TerrainPass(Variants variants, Variants water) : variants_(std::move(variants)), water_(std::move(water)) {}

    std::shared_ptr<TileOnGpu> tile_for(const HeldTile& held);
    const MeshOnGpu& mesh_for(const PatchDraw& draw, const Scene& scene);
    const Sampler& sampler_for(TileKey patch, const Stage& stage) const;
    void draw_patches(std::span<const PatchDraw> draws, const Scene& scene, unsigned variant, bool as_wire);

    Variants variants_, water_;
    Sampler nearest_ = make_sampler(GL_NEAREST, GL_CLAMP_TO_EDGE);
    Sampler bilinear_ = make_sampler(GL_LINEAR, GL_CLAMP_TO_EDGE);
    Sampler tiling_ = make_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
    Sampler mipmapped_;
    int anisotropy_ = 0;
    std::optional<uint16_t> sea_step_;  // Nothing while the meshes are of the bed, for an eye under water.
    TerrainStats stats_;
    std::unordered_map<TileKey, std::weak_ptr<TileOnGpu>> tiles_;
    std::unordered_map<TileKey, MeshOnGpu> meshes_;
};

}  // namespace fellwalk
