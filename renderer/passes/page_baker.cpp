#include "renderer/passes/page_baker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "renderer/passes/frame_uniforms.hpp"
#include "renderer/prepare/noise_images.hpp"
#include "renderer/prepare/water.hpp"

namespace fellwalk {
namespace {

enum Unit {
    first_colour_unit = 0,
    first_bump_unit = 4,
    mottle_unit = 8,
    tint_unit,
    weights_unit,
    normals_unit,
    land_unit,
    canopy_unit,
    dappling_unit,
    flow_unit,
    unit_count
};
const std::vector<std::string> samplers{"colours[0]", "colours[1]", "colours[2]", "colours[3]", "bumps[0]", "bumps[1]",
                                        "bumps[2]",   "bumps[3]",   "mottle",     "water_tint", "weights",  "normals",
                                        "land",       "canopy",     "dappling",   "flow"};

// Most pages are dry and hold one or two materials, and a branch would save nothing on a software renderer.
enum Variant : unsigned { four_materials = 1, dressed = 2, wet = 4, debugging = 8 };

constexpr std::array<double, 2> mottle_repeats_m{173, 2'711};  // With no common multiple in sight.
constexpr double water_tint_repeat_m = 64, warp_repeat_m = 4'096;

// Each material is laid twice, the second time this much larger: that hides the repeat, and keeps detail in the
// distance.
constexpr double enlargement = 9;
// A material that repeats sooner than this is made of blades or pebbles, and is enlarged only as a blur.
constexpr double massive_repeat_m = 7;
constexpr float blurred_lod = 3;
constexpr double distant_texel_m = 1.5;

// Where a page lies, and what that means for the textures laid over it.
struct Sheet {
    Area area;
    double base_m;
    int side;
    bool is_distant;  // No material shows at its own size, so that layer is spent on a third size, larger again.

    double side_m() const { return area.east_m - area.west_m; }

    // The texture coordinates of the page's corner, and the repeats in a metre. The sums are in doubles, so that the
    // pattern holds still however far out the page lies.
    glm::vec4 tiling(double repeat_m) const {
        return {glm::fract(glm::dvec3(area.west_m, base_m, area.north_m) / repeat_m), 1 / repeat_m};
    }

    // A page is seen square on, so one mip-map serves all of it. Choosing it here is more than half of a fetch's work.
    float lod(const MipmappedPicture& picture, double repeat_m) const {
        return float(std::max(0.0, std::round(std::log2(side_m() / side / repeat_m * picture.side))));
    }

    // The offset and scale that take the page's coordinates to those of a texture with a texel on each sample of
    // `rect`.
    glm::vec4 over_samples(const SampleRect& rect, double cell_m) const {
        const double cells = side_m() / cell_m;
        return {(area.west_m / cell_m - rect.west + 0.5) / rect.width(),
                (area.north_m / cell_m - rect.north + 0.5) / rect.depth(), cells / rect.width(), cells / rect.depth()};
    }
};

void bind_materials(const Program& program, const WeightPass& pass, const Sheet& sheet, const Scenery& scenery,
                    const Pictures& pictures) {
    std::array<glm::vec4, 4> near_tilings{}, far_tilings{}, lods{}, means{};
    for (size_t slot = 0; slot < lods.size(); ++slot) {
        const size_t index = pictures.defined(pass.materials[std::min(slot, pass.materials.size() - 1)]);
        const TerrainMaterial& material = scenery.outdoors().materials[index];
        const auto [colour, normals] = pictures.material(index);
        bind_texture(first_colour_unit + int(slot), colour->texture);
        bind_texture(first_bump_unit + int(slot), normals->texture);
        const double far_m = enlargement * material.repeat_m,
                     near_m = sheet.is_distant ? enlargement * far_m : material.repeat_m;
        const float least_lod = material.repeat_m < massive_repeat_m ? blurred_lod : 0;
        near_tilings[slot] = sheet.tiling(near_m);
        far_tilings[slot] = sheet.tiling(far_m);
        lods[slot] = {sheet.lod(*colour, near_m), sheet.lod(*normals, near_m),
                      std::max(least_lod, sheet.lod(*colour, far_m)), std::max(least_lod, sheet.lod(*normals, far_m))};
        means[slot] = glm::vec4(glm::max(colour_of(material.mean), 0.02F), material.mottle);
    }
    program.set("near_tilings", near_tilings);
    program.set("far_tilings", far_tilings);
    program.set("lods", lods);
    program.set("means", means);
}

void set_debug_content(const Program& program, PageContent content, const WeightPass& pass) {
    glm::vec4 shown(0);
    for (size_t slot = 0; slot < pass.materials.size(); ++slot)
        shown[int(slot)] = float(pass.materials[slot] == int(content) - int(PageContent::weight0));
    program.set("content", int(content));
    program.set("shown_weight", shown);
}

}  // namespace

Result<PageBaker> PageBaker::create(const std::filesystem::path& shader_folder) {
    return Variants::load({shader_folder / "cover.vert", shader_folder / "page.frag", samplers},
                          {"FOUR_MATERIALS", "DRESSED", "WET", "DEBUG"},
                          {0, four_materials, dressed, dressed | four_materials, dressed | wet,
                           dressed | wet | four_materials, debugging})
        .map([](Variants variants) { return PageBaker(std::move(variants)); });
}

PageBaker::PageBaker(Variants variants) : variants_(std::move(variants)), mottle_(make_mottle()) {}

void PageBaker::prepare() const {
    for (int unit = 0; unit < unit_count; ++unit) glBindSampler(unit, (unit < weights_unit ? tiling_ : clamped_).id());
    glBindVertexArray(no_vertices_.id());
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE);
}

PageWater PageBaker::upload_light(const PageLight& light) const {
    constexpr SampleRect least = SampleRect::of_size(3, 3);  // Odd, as page_samples explains.
    upload_floats(land_unit, land_, light.land.rect(), GL_RGBA, light.land.values().data());
    upload_image(canopy_unit, canopy_, light.canopy.empty() ? Image(least) : light.canopy);
    const Grid<float> undappled(least, 1), &dappling = light.dappling.empty() ? undappled : light.dappling;
    upload_floats(dappling_unit, dappling_, dappling.rect(), GL_RED, dappling.values().data());
    PageWater water{light.is_wet};
    light.flow.empty() ? upload_image(flow_unit, no_flow_, Image(least, no_flow))
                       : upload_image(flow_unit, water.flow.emplace(), light.flow);
    return water;
}

PageWater PageBaker::bake(TileKey patch, int side, const Stage& stage, const Pictures& pictures,
                          Silhouettes& silhouettes) {
    const WorldShape& shape = stage.tiles.shape();
    const PageContent content = stage.frame.debug.page_content;
    const bool is_dressed = !stage.frame.plain && content == PageContent::ground;
    const PageSource source = gather_page_source(patch, stage.tiles);
    const PageLight light =
        is_dressed ? light_page(patch, source.heights, stage.tiles, stage.scenery, silhouettes) : PageLight{};
    const Sheet sheet{page_area(patch, shape), light.base_m, side,
                      is_dressed && shape.cell_m(patch.level + page_shrink(patch)) > distant_texel_m};

    PageWater water = is_dressed ? upload_light(light) : PageWater{};
    water.to_flow = sheet.over_samples(source.normals.rect(), shape.cell_m(tile_of_patch(patch).level));
    upload_image(normals_unit, normals_, source.normals);
    bind_texture(mottle_unit, mottle_.texture);
    bind_texture(tint_unit, pictures.water_tint().texture);

    // Each pass after the first adds to the page.
    for (const WeightPass& pass : source.passes) {
        const unsigned variant =
            (pass.materials.size() > 2 ? four_materials : 0U) | (is_dressed ? dressed : 0U) | (water.is_wet ? wet : 0U);
        const Program& program = variants_.use(content == PageContent::ground ? variant : debugging);
        program.set("to_samples", water.to_flow);
        program.set("page_m", glm::vec2(sheet.side_m(), sheet.side_m() / side));
        if (content != PageContent::ground) set_debug_content(program, content, pass);
        if (is_dressed) {
            program.set("tilings", std::array{sheet.tiling(mottle_repeats_m[0]), sheet.tiling(mottle_repeats_m[1]),
                                              sheet.tiling(water_tint_repeat_m), sheet.tiling(warp_repeat_m)});
            // Finer pages lack the third size, so it comes in by degrees.
            program.set("near_strength",
                        sheet.is_distant ? float(std::min(1.0, 0.3 * std::sqrt(sheet.side_m() / side))) : 1);
            program.set("tiling_lods",
                        glm::vec3(sheet.lod(mottle_, mottle_repeats_m[0]), sheet.lod(mottle_, mottle_repeats_m[1]),
                                  sheet.lod(pictures.water_tint(), water_tint_repeat_m)));
        }
        upload_image(weights_unit, weights_, pass.weights);
        bind_materials(program, pass, sheet, stage.scenery, pictures);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEnable(GL_BLEND);
    }
    glDisable(GL_BLEND);
    return water;
}

}  // namespace fellwalk
