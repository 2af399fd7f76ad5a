#include "renderer/passes/grass_pass.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "renderer/prepare/grass.hpp"

namespace fellwalk {
namespace {

constexpr int page_unit = 1;
// A coarse patch is near only for the moment before finer ones take over, and would grow far too much.
constexpr double widest_share_of_distance = 2;

}  // namespace

Result<GrassPass> GrassPass::create(const std::filesystem::path& shader_folder) {
    return Variants::load({shader_folder / "grass.vert", shader_folder / "grass.frag", {"air", "page"}})
        .map([](Variants variants) { return GrassPass(std::move(variants)); });
}

const GrassPass::Sward& GrassPass::sward_for(const PatchDraw& draw, int per_square, const Stage& stage) {
    Sward& sward = swards_[draw.patch];
    if (sward.revision == draw.revision && sward.per_square >= per_square) return sward;
    const std::vector<BladeVertex> vertices = grow_grass(draw.patch, per_square, stage.tiles, stage.scenery);
    sward.revision = draw.revision;
    sward.per_square = per_square;
    sward.reaches.clear();
    for (size_t first = 0; first < vertices.size(); first += 3) sward.reaches.push_back(vertices[first].reach);
    // Within one number, blades are in no order.
    std::partial_sum(sward.reaches.rbegin(), sward.reaches.rend(), sward.reaches.rbegin(),
                     [](float later, float own) { return std::max(later, own); });
    sward.blades.upload(vertices);
    return sward;
}

void GrassPass::draw(std::span<const PatchDraw> draws, const PageCache& pages, const Stage& stage, ObjectStats& stats) {
    const WorldShape& shape = stage.tiles.shape();
    const double grass_m = stage.settings.grass_m;
    const Program& program = variants_.use();
    glDisable(GL_CULL_FACE);
    for (const PatchDraw& draw : draws) {
        const double share = draw.distance_m / std::max(grass_m, 1e-6), side_m = shape.tile_m(draw.patch.level);
        if (share >= 1 || draw.patch.level >= 0 ||
            side_m > std::min(widest_share_of_distance * grass_m, 8 + 4.0 * draw.distance_m))
            continue;
        const Sward& sward = sward_for(draw, blades_per_square(share), stage);
        const auto count = int(std::ranges::lower_bound(sward.reaches, share, std::greater{}) - sward.reaches.begin());
        if (count == 0) continue;
        const Area area = shape.area_of(draw.patch);
        const glm::vec3 to_page = cells_to_page(draw.patch, draw.patch);
        program.set("sward",
                    std::array{glm::vec4(stage.frame.camera.offset_of({area.west_m, 0, area.north_m}), grass_m),
                               glm::vec4(to_page.x, to_page.y, to_page.z / shape.cell_m(draw.patch.level), 0)});
        bind_texture(page_unit, pages.page(draw.patch).texture, sampler_);
        sward.blades.draw(count);
        stats.triangles += count;
        ++stats.draw_calls;
    }
    glEnable(GL_CULL_FACE);
}

}  // namespace fellwalk
