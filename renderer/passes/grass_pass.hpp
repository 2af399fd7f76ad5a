// Draws the blades of grass near the eye. Each takes its colour from the page under it, and with it the light and
// every shadow.
#pragma once

#include <filesystem>
#include <span>
#include <unordered_map>
#include <vector>

#include "renderer/passes/page_cache.hpp"
#include "renderer/select/patch_tree.hpp"

namespace fellwalk {

class GrassPass {
public:
    static Result<GrassPass> create(const std::filesystem::path& shader_folder);

    void draw(std::span<const PatchDraw> draws, const PageCache& pages, const Stage& stage, ObjectStats& stats);

    void drop(TileKey patch) { swards_.erase(patch); }
    void clear() { swards_.clear(); }

private:
    struct Sward {
        uint64_t revision = 0;
        int per_square = 0;
        std::vector<float> reaches;  // The furthest of each blade and all after it.
        TriangleMesh blades{{3, 3, 2}};
    };

    explicit GrassPass(Variants variants) : variants_(std::move(variants)) {}
    const Sward& sward_for(const PatchDraw& draw, int per_square, const Stage& stage);

    Variants variants_;
    Sampler sampler_ = make_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_CLAMP_TO_EDGE);
    std::unordered_map<TileKey, Sward> swards_;
};

}  // namespace fellwalk
