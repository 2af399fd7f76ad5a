#include "renderer/passes/terrain_pass.hpp"

#include "renderer/passes/container_pass.hpp"
#include "renderer/passes/sky_uniforms.hpp"

namespace fellwalk {
namespace {

enum Unit { page_unit, parent_page_unit, heights_unit };

// A branch saves nothing on a software renderer, so each combination has its own program.
enum Variant { fading = 1, hazy = 2, debugging = 4, variant_count = 6 };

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

// The offset and scale that take cells of `tile` to the coordinates of the page of `patch`.
glm::vec3 cells_to_page(TileKey tile, TileKey patch) {
    const double texels_per_cell = std::ldexp(1.0, tile.level - patch.level);
    const auto offset = [&](int tile_index, int patch_index) {
        return ((tile_index * texels_per_cell - patch_index) * tile_cells + page_margin(patch)) / page_texels;
    };
    return {offset(tile.x, patch.x), offset(tile.z, patch.z), texels_per_cell / page_texels};
}

// The `placement` of shaders/terrain.vert.
std::array<glm::vec4, 4> placement_of(const PatchDraw& draw, const WorldShape& shape, const Camera& camera) {
    const TileKey tile = tile_of_patch(draw.patch);
    const Area area = shape.area_of(tile);
    const GroundPos centre = shape.area_of(draw.patch).centre();
    const glm::vec3 to_centre = camera.offset_of({centre.x_m, 0, centre.z_m});
    return {glm::vec4(camera.offset_of({area.west_m, shape.range.low_m, area.north_m}), shape.cell_m(tile.level)),
            glm::vec4(cells_to_page(tile, draw.patch), draw.rung - std::floor(draw.rung)),
            glm::vec4(cells_to_page(tile, draw.patch.parent()), draw.fade),
            glm::vec4(to_centre.x, to_centre.z, draw.skirt_radians,
                      tile == tile_of_patch(draw.patch.parent()) ? 0 : 1 - draw.fade)};
}

void set_frame_uniforms(const Program& program, const WorldShape& shape, const Frame& frame,
                        const RenderSettings& settings) {
    program.use();
    program.set("eye_to_clip", frame.camera.eye_to_clip());
    program.set("step_m", float(shape.range.step_m));
    program.set("floor_m", float(container_floor_m(shape) - frame.camera.eye.y_m));
    program.set("haze_m", frame.sky.haze_m);
    program.set("view_distance_m", float(settings.detail.view_distance_m));
    set_sky_uniforms(program, frame);
}

void set_debug_uniforms(const Program& program, const Frame& frame, bool as_wire) {
    constexpr float contour_m = 10;
    program.set("show_levels", int(frame.debug.levels));
    program.set("show_tiles", int(frame.debug.tile_borders));
    program.set("show_pages", int(frame.debug.page_borders));
    program.set("show_contours", int(frame.debug.contours));
    program.set("show_overdraw", int(frame.debug.overdraw && !as_wire));
    program.set("show_wire", int(as_wire));
    program.set("contour_m", contour_m);
    program.set("eye_height_m", float(frame.camera.eye.y_m));
}

}  // namespace

Result<TerrainPass> TerrainPass::create(const std::filesystem::path& shader_folder) {
    std::vector<Program> variants;
    for (int variant = 0; variant < variant_count; ++variant) {
        std::vector<std::string> defines;
        if ((variant & fading) != 0) defines.emplace_back("FADING");
        if ((variant & hazy) != 0) defines.emplace_back("HAZY");
        if ((variant & debugging) != 0) defines.emplace_back("DEBUG");
        Result<Program> program = Program::load(shader_folder / "terrain", defines);
        if (!program) return fail(program);
        program->use();
        program->set("page", page_unit);
        program->set("parent_page", parent_page_unit);
        program->set("heights", heights_unit);
        variants.push_back(std::move(*program));
    }
    return TerrainPass(std::move(variants));
}

TerrainStats TerrainPass::draw(std::span<const PatchDraw> draws, const TilePyramid& tiles, const PageCache& pages,
                               const Frame& frame, const RenderSettings& settings) {
    if (std::exchange(anisotropy_, settings.anisotropy) != settings.anisotropy) {
        mipmapped_ = make_sampler(GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE, anisotropy_);
    }
    std::erase_if(tiles_, [](const auto& entry) { return entry.second.expired(); });
    stats_ = {};
    const DebugView& debug = frame.debug;
    const bool has_haze = !frame.sky.plain && debug.page_content == PageContent::ground;
    if (debug.overdraw) glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_patches(draws, {tiles, pages, frame, settings}, debug.marks_land() ? debugging : has_haze ? hazy : 0, false);
    glDisable(GL_BLEND);
    const TerrainStats filled = stats_;
    if (debug.wireframe) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glEnable(GL_POLYGON_OFFSET_LINE);
        glPolygonOffset(-1, -1);
        draw_patches(draws, {tiles, pages, frame, settings}, debugging, true);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    return filled;
}

void TerrainPass::draw_patches(std::span<const PatchDraw> draws, const Scene& scene, int variant, bool as_wire) {
    const WorldShape& shape = scene.tiles.shape();
    for (const int each : {variant, variant | fading}) {
        set_frame_uniforms(variants_[each], shape, scene.frame, scene.settings);
        if (variant == debugging) set_debug_uniforms(variants_[each], scene.frame, as_wire);
    }
    const auto bind_page = [&](int unit, TileKey patch) {
        const bool mipmapped = anisotropy_ > 1 || scene.pages.needs_mipmaps(shape.cell_m(patch.level));
        bind_texture(unit, scene.pages.page(patch));
        glBindSampler(unit, (mipmapped ? mipmapped_ : bilinear_).id());
    };
    glBindSampler(heights_unit, nearest_.id());
    for (const PatchDraw& draw : draws) {
        const MeshOnGpu& mesh = mesh_for(draw, scene);

        const Program& program = variants_[variant | (draw.fade < 1 ? fading : 0)];
        program.use();
        program.set("placement", placement_of(draw, shape, scene.frame.camera));
        if (variant == debugging) program.set("patch_level", float(draw.patch.level));
        bind_texture(heights_unit, mesh.tile->heights);
        bind_page(page_unit, draw.patch);
        if (draw.fade < 1) bind_page(parent_page_unit, draw.patch.parent());
        mesh.triangles.draw();
        stats_.triangles += mesh.triangles.triangle_count();
    }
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

    const Heights& heights = held.tile->heights;
    tile->splits = measure_splits(heights);
    bind_texture(heights_unit, tile->heights);
    glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(uint16_t));
    glTexSubImage2D(GL_TEXTURE_2D, 0, changed.west - heights.rect().west, changed.north - heights.rect().north,
                    changed.width(), changed.depth(), GL_RED_INTEGER, GL_UNSIGNED_SHORT,
                    heights.cropped(changed).values().data());
    stats_.height_bytes_uploaded += int64_t(changed.count() * sizeof(uint16_t));
    return tile;
}

const TerrainPass::MeshOnGpu& TerrainPass::mesh_for(const PatchDraw& draw, const Scene& scene) {
    const WorldShape& shape = scene.tiles.shape();

    const Sides facing = scene.settings.skirts
                             ? sides_facing(shape.area_of(draw.patch).overlap(shape.extent()), scene.frame.camera.eye)
                             : 0;
    const std::tuple made_from{draw.revision, int(draw.rung), facing};
    MeshOnGpu& mesh = meshes_[draw.patch];
    if (std::exchange(mesh.made_from, made_from) == made_from) return mesh;

    const HeldTile& held = *scene.tiles.find(tile_of_patch(draw.patch));
    mesh.tile = tile_for(held);
    const MeshRecipe recipe{window_of_patch(draw.patch, shape), int(draw.rung), facing,
                            facing & world_edges_of(draw.patch, shape)};
    const PatchMesh built = build_patch_mesh(held.tile->heights, mesh.tile->splits, recipe);
    mesh.triangles.upload(built.vertices, built.indices);
    return mesh;
}

}  // namespace fellwalk
