#include "renderer/passes/page_cache.hpp"

#include <cmath>

namespace fellwalk {
namespace {

constexpr int coarsest_mip = 3;

}  // namespace

void PageCache::bake(std::span<const TileKey> patches, const Stage& stage, const Pictures& pictures,
                     Silhouettes& silhouettes) {
    baker_.prepare();
    for (const TileKey patch : patches) {
        Page& page = page_for(patch);
        const int side = page_texels >> page_shrink(patch);
        glBindFramebuffer(GL_FRAMEBUFFER, page.target.id());
        glViewport(0, 0, side, side);
        page.water = baker_.bake(patch, side, stage, pictures, silhouettes);
    }
    // Last, so that a software renderer can bake one page while we gather the next.
    for (const TileKey patch : patches) {
        bind_texture(0, page(patch).texture);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

void PageCache::drop(TileKey patch) {
    if (auto entry = pages_.extract(patch)) spare_pages_[page_shrink(patch)].push_back(std::move(entry.mapped()));
}

Page& PageCache::page_for(TileKey patch) {
    if (const auto held = pages_.find(patch); held != pages_.end()) return held->second;
    std::vector<Page>& spares = spare_pages_[page_shrink(patch)];
    if (spares.empty()) {
        const Page& page = spares.emplace_back();
        bind_texture(0, page.texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, coarsest_mip - page_shrink(patch));
        for (int mip = page_shrink(patch); mip <= coarsest_mip; ++mip) {
            glTexImage2D(GL_TEXTURE_2D, mip - page_shrink(patch), GL_RGBA8, page_texels >> mip, page_texels >> mip, 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        }
        draw_into(page.target, page.texture);
    }
    Page& page = pages_.emplace(patch, std::move(spares.back())).first->second;
    spares.pop_back();
    return page;
}

glm::vec3 cells_to_page(TileKey tile, TileKey patch) {
    const double texels_per_cell = std::ldexp(1.0, tile.level - patch.level);
    const auto offset = [&](int tile_index, int patch_index) {
        return ((tile_index * texels_per_cell - patch_index) * tile_cells + page_margin(patch)) / page_texels;
    };
    return {offset(tile.x, patch.x), offset(tile.z, patch.z), texels_per_cell / page_texels};
}

}  // namespace fellwalk
