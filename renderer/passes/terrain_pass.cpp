#include "renderer/passes/terrain_pass.hpp"

#include "renderer/passes/container_pass.hpp"
#include "renderer/prepare/baked_patch.hpp"
#include "renderer/prepare/water.hpp"

namespace fellwalk {
namespace {

enum Unit { page_unit = 1, parent_page_unit, heights_unit, ripples_unit, mirror_unit, flow_unit };

enum Variant : unsigned { fading = 1, hazy = 2, sheen = 4, debugging = 8 };
enum WaterVariant : unsigned { still = 3, flowing = 7 };

constexpr double clear_m = 200;  // As in air.glsl.

// A gap shows only on the sides of a patch that face the eye.
Sides sides_facing(const Area& area, WorldPos eye) {
    const double slack_m = (area.east_m - area.west_m) / 64;
    return (eye.x_m < area.west_m + slack_m ? 1 : 0) | (eye.z_m < area.north_m + slack_m ? 2 : 0) |
           (eye.x_m > area.east_m - slack_m ? 4 : 0) | (eye.z_m > area.south_m - slack_m ? 8 : 0);
}

Sides world_edges_of(TileKey patch, const WorldShape& shape) {
    const SampleRect all = shape.tiles_over(shape.extent(), patch.level);
    return (patch.x == all.west ? 1 : 0) | (patch.z == all.north ? 2 : 0) | (patch.x == all.east ? 4 : 0) |
           (patch.z == all.south ? 8 : 0);
}

// The `placement` of shaders/terrain.vert.
std::array<glm::vec4, 6> placement_of(const PatchDraw& draw, const PageWater& water, const WorldShape& shape,
                                      const Camera& camera) {
    const TileKey tile = tile_of_patch(draw.patch);
    const Area area = shape.area_of(tile);
    const GroundPos centre = shape.area_of(draw.patch).centre();
    const glm::vec3 to_centre = camera.offset_of({centre.x_m, 0, centre.z_m});
    return {glm::vec4(camera.offset_of({area.west_m, shape.range.low_m, area.north_m}), shape.cell_m(tile.level)),
            glm::vec4(cells_to_page(tile, draw.patch), draw.rung - std::floor(draw.rung)),
            glm::vec4(cells_to_page(tile, draw.patch.parent()), draw.fade),
            glm::vec4(to_centre.x, to_centre.z, draw.skirt_radians,
                      tile == tile_of_patch(draw.patch.parent()) ? 0 : 1 - draw.fade),
            glm::vec4(shape.range.step_m, container_floor_m(shape) - camera.eye.y_m, 0, 0),
            water.to_flow};
}

void set_debug_uniforms(const Program& program, const Frame& frame, TileKey patch, bool as_wire) {
    constexpr float contour_m = 10;
    program.set("patch_level", float(patch.level));
    program.set("show_levels", int(frame.debug.levels));
    program.set("show_tiles", int(frame.debug.tile_borders));
    program.set("show_pages", int(frame.debug.page_borders));
    program.set("show_contours", int(frame.debug.contours));
    program.set("show_overdraw", int(frame.debug.overdraw && !as_wire));
    program.set("show_wire", int(as_wire));
    program.set("contour_m", contour_m);
}

}  // namespace

Result<TerrainPass> TerrainPass::create(const std::filesystem::path& shader_folder) {
    const std::vector<std::string> samplers{"air", "page", "parent_page", "heights", "ripples", "mirror", "flow"};
    Result<Variants> water = Variants::load({shader_folder / "terrain.vert", shader_folder / "water.frag", samplers},
                                            {"HAZY", "WATER", "FLOWING"}, {still, flowing});
    if (!water) return fail(water);
    return Variants::load(
               {shader_folder / "terrain.vert", shader_folder / "terrain.frag", samplers},
               {"FADING", "HAZY", "SHEEN", "DEBUG"},
               {0, fading, hazy, hazy | fading, hazy | sheen, hazy | sheen | fading, debugging, debugging | fading})
        .map([&](Variants variants) { return TerrainPass(std::move(variants), std::move(*water)); });
}

TerrainStats TerrainPass::draw(std::span<const PatchDraw> draws, const Scene& scene) {
    const Stage& stage = scene.stage;
    if (std::exchange(anisotropy_, stage.settings.anisotropy) != stage.settings.anisotropy) {
        mipmapped_ = make_sampler(GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE, anisotropy_);
    }
    const auto sea_step =
        stage.is_underwater() ? std::nullopt : std::optional(stage.scenery.sea_step(stage.tiles.shape().range));
    if (std::exchange(sea_step_, sea_step) != sea_step) meshes_.clear();
    std::erase_if(tiles_, [](const auto& entry) { return entry.second.expired(); });
    stats_ = {};

    const DebugView& debug = stage.frame.debug;
    if (debug.overdraw) glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_patches(draws, scene,
                 debug.marks_land()   ? debugging
                 : stage.is_dressed() ? hazy | (stage.settings.sheen ? sheen : 0U)
                                      : 0U,
                 false);
    glDisable(GL_BLEND);
    const TerrainStats filled = stats_;
    if (debug.wireframe) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glEnable(GL_POLYGON_OFFSET_LINE);
        glPolygonOffset(-1, -1);
        draw_patches(draws, scene, debugging, true);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    return filled;
}

// Grain and shadows would shimmer without mip-maps. Coarser pages are smooth enough for a bilinear fetch, at about half
// the cost.
const Sampler& TerrainPass::sampler_for(TileKey patch, const Stage& stage) const {
    return stage.tiles.shape().cell_m(patch.level) < stage.scenery.grain_m() || anisotropy_ > 1 ? mipmapped_
                                                                                                : bilinear_;
}

void TerrainPass::draw_patches(std::span<const PatchDraw> draws, const Scene& scene, unsigned variant, bool as_wire) {
    const Stage& stage = scene.stage;
    const WorldShape& shape = stage.tiles.shape();
    for (const PatchDraw& draw : draws) {
        const MeshOnGpu& mesh = mesh_for(draw, scene);
        const Page& page = scene.pages.page(draw.patch);
        const bool is_clear =
            variant == hazy && sea_step_ && draw.distance_m + 1.5 * shape.tile_m(draw.patch.level) < clear_m;
        const Program& program = variants_.use((is_clear ? 0 : variant) | (draw.fade < 1 ? fading : 0U));
        program.set("placement", placement_of(draw, page.water, shape, stage.frame.camera));
        if (variant == debugging) set_debug_uniforms(program, stage.frame, draw.patch, as_wire);
        bind_texture(heights_unit, mesh.tile->heights, nearest_);
        bind_texture(page_unit, page.texture, sampler_for(draw.patch, stage));
        if (draw.fade < 1)
            bind_texture(parent_page_unit, scene.pages.page(draw.patch.parent()).texture,
                         sampler_for(draw.patch, stage));
        mesh.triangles.draw();
        stats_.triangles += mesh.triangles.triangle_count();
        if ((variant & hazy) != 0) stats_.water_triangles += mesh.triangles.triangle_count() - mesh.dry_count;
    }
}

void TerrainPass::draw_water(std::span<const PatchDraw> draws, const Scene& scene, const Texture& ripples,
                             const Texture& mirror) {
    bind_texture(ripples_unit, ripples, tiling_);
    bind_texture(mirror_unit, mirror, bilinear_);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    // Far off, a skirt can tie in depth with the surface over it, and only one of them may add its reflection.
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    for (const PatchDraw& draw : draws) {
        const MeshOnGpu& mesh = meshes_.at(draw.patch);
        if (mesh.dry_count == mesh.triangles.triangle_count()) continue;
        const Page& page = scene.pages.page(draw.patch);
        water_.use(page.water.flow ? flowing : still)
            .set("placement", placement_of(draw, page.water, scene.stage.tiles.shape(), scene.stage.frame.camera));
        bind_texture(heights_unit, mesh.tile->heights, nearest_);
        bind_texture(page_unit, page.texture, bilinear_);  // Where the water is has no grain.
        if (page.water.flow) bind_texture(flow_unit, *page.water.flow, bilinear_);
        mesh.triangles.draw(mesh.triangles.triangle_count() - mesh.dry_count, mesh.dry_count);
    }
    glDisable(GL_STENCIL_TEST);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
    glDisable(GL_BLEND);
}

std::shared_ptr<TerrainPass::TileOnGpu> TerrainPass::tile_for(const HeldTile& held) {
    std::weak_ptr<TileOnGpu>& known = tiles_[held.tile->key];
    std::shared_ptr<TileOnGpu> tile = known.lock();
    if (!tile) {
        known = tile = std::make_shared<TileOnGpu>();
        bind_texture(heights_unit, tile->heights);
        // R and G are already joined, so nothing can filter them apart.
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R16UI, tile_samples, tile_samples, 0, GL_RED_INTEGER, GL_UNSIGNED_SHORT,
                     nullptr);
    }
    if (tile->revision == held.revision) return tile;
    const SampleRect changed = held.changed_since(std::exchange(tile->revision, held.revision));
    if (changed.empty()) return tile;

    const Tile& source = *held.tile;
    const bool is_flooded =
        sea_step_ && (!source.water.empty() || std::ranges::min(source.heights.values()) < *sea_step_);
    tile->surface = is_flooded ? surface_heights(source, source.heights.rect(), *sea_step_) : Heights{};
    const Heights& heights = is_flooded ? tile->surface : source.heights;
    tile->splits = source.form() == TerrainForm::mesh ? Splits{} : measure_splits(heights);
    bind_texture(heights_unit, tile->heights);
    glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(uint16_t));
    glTexSubImage2D(GL_TEXTURE_2D, 0, changed.west - heights.rect().west, changed.north - heights.rect().north,
                    changed.width(), changed.depth(), GL_RED_INTEGER, GL_UNSIGNED_SHORT,
                    heights.cropped(changed).values().data());
    stats_.height_bytes_uploaded += int64_t(changed.count() * sizeof(uint16_t));
    return tile;
}

const TerrainPass::MeshOnGpu& TerrainPass::mesh_for(const PatchDraw& draw, const Scene& scene) {
    const WorldShape& shape = scene.stage.tiles.shape();

    const Sides facing = scene.stage.settings.skirts ? sides_facing(shape.area_of(draw.patch).overlap(shape.extent()),
                                                                    scene.stage.frame.camera.eye)
                                                     : 0;
    const HeldTile& held = *scene.stage.tiles.find(tile_of_patch(draw.patch));
    const bool is_baked = held.tile->form() == TerrainForm::mesh;
    const std::tuple made_from{draw.revision, is_baked ? 0 : int(draw.rung), facing};
    MeshOnGpu& mesh = meshes_[draw.patch];
    if (std::exchange(mesh.made_from, made_from) == made_from) return mesh;

    mesh.tile = tile_for(held);
    const MeshRecipe recipe{window_of_patch(draw.patch, shape), int(draw.rung), facing,
                            facing & world_edges_of(draw.patch, shape)};
    const Heights& surface = mesh.tile->surface.empty() ? held.tile->heights : mesh.tile->surface;
    PatchMesh built = is_baked ? cut_baked_patch(*held.tile, surface, sea_step_, recipe)
                               : build_patch_mesh(surface, mesh.tile->splits, recipe);
    mesh.dry_count = mesh.tile->surface.empty() ? int(built.indices.size() / 3)
                                                : sort_dry_first(built, held.tile->heights, mesh.tile->surface);
    mesh.triangles.upload(built.vertices, built.indices);
    return mesh;
}

}  // namespace fellwalk
