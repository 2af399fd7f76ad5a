#include "renderer/passes/page_cache.hpp"

#include "renderer/select/page_source.hpp"
#include "world/base/maths.hpp"
#include "world/sources/fractal_field.hpp"

namespace fellwalk {
namespace {

enum Unit { first_material_unit = 0, weights_unit = 4, normals_unit, mottle_unit, page_unit };

constexpr int coarsest_mip = 3;
constexpr double least_grain_texels = 20;  // With fewer to a repeat, a material is nearly its mean colour.
constexpr int mottle_texels = 256;
constexpr std::array<double, 2> mottle_repeats_m{173, 2'711};  // With no common multiple in sight.

// Fractal noise in R and in G. Fading each side into the other makes it tile.
Image make_mottle() {
    const SampleRect twice = SampleRect::of_size(2 * mottle_texels, 2 * mottle_texels);
    const std::array fields{FractalField{1, 4, 0.8F, 0.8F}.sample(0, twice),
                            FractalField{2, 5, 0.7F, 0.75F}.sample(0, twice)};
    return Image::from(SampleRect::of_size(mottle_texels, mottle_texels), [&](int x, int z) {
        const float u = float(x) / mottle_texels, v = float(z) / mottle_texels;
        const auto channel = [&](const Grid<float>& field) {
            const auto row = [&](int at) {
                return std::sqrt(u) * field(x, at) + std::sqrt(1 - u) * field(x + mottle_texels, at);
            };
            const float value = std::sqrt(v) * row(z) + std::sqrt(1 - v) * row(z + mottle_texels);
            return uint8_t(255 * ramp(-2.0F, 2.0F, value));
        };
        return Rgba{channel(fields[0]), channel(fields[1]), 0, 255};
    });
}

Area page_area(TileKey patch, const WorldShape& shape) {
    const Area ground = shape.area_of(patch);
    const double margin_m = page_margin(patch) * shape.cell_m(patch.level),
                 side_m = page_texels * shape.cell_m(patch.level);
    return {ground.west_m - margin_m, ground.north_m - margin_m, ground.west_m - margin_m + side_m,
            ground.north_m - margin_m + side_m};
}

// The offset and scale that take a page's coordinates to those of a texture that repeats over the world.
glm::vec4 tiling_over(const Area& area, double repeat_m) {
    const auto phase = [&](double m) { return float(m / repeat_m - std::floor(m / repeat_m)); };
    const auto repeats = float((area.east_m - area.west_m) / repeat_m);
    return {phase(area.west_m), phase(area.north_m), repeats, repeats};
}

// The same, for a texture with a texel centred on each sample of `rect`.
glm::vec4 samples_over(const Area& area, const SampleRect& rect, double cell_m) {
    const double cells = (area.east_m - area.west_m) / cell_m;
    return {(area.west_m / cell_m - rect.west + 0.5) / rect.width(),
            (area.north_m / cell_m - rect.north + 0.5) / rect.depth(), cells / rect.width(), cells / rect.depth()};
}

}  // namespace

Result<PageCache> PageCache::create(const std::filesystem::path& shader_folder,
                                    const std::vector<Material>& materials) {
    Result<Program> ground = Program::load(shader_folder / "page"),
                    debug = Program::load(shader_folder / "page", {"DEBUG"});
    if (!ground || !debug) return fail(ground ? debug : ground);
    return PageCache(std::move(*ground), std::move(*debug), materials);
}

PageCache::PageCache(Program ground, Program debug, const std::vector<Material>& materials)
    : ground_program_(std::move(ground)),
      debug_program_(std::move(debug)),
      tiling_(make_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT)),
      clamped_(make_sampler(GL_LINEAR, GL_CLAMP_TO_EDGE)) {
    for (const Material& material : materials) {
        materials_.push_back({.repeat_m = material.repeat_m, .mottle = material.mottle});
        upload_image(first_material_unit, materials_.back().colour, material.colour);
        glGenerateMipmap(GL_TEXTURE_2D);
        finest_texel_m_ = std::min(finest_texel_m_, material.repeat_m / material.colour.rect().width());
        grain_m_ = std::max(grain_m_, material.repeat_m / least_grain_texels);
    }
    upload_image(mottle_unit, mottle_, make_mottle());
    glGenerateMipmap(GL_TEXTURE_2D);

    for (const Program* program : {&ground_program_, &debug_program_}) {
        program->use();
        glUniform1iv(program->location("materials"), 4, std::array{0, 1, 2, 3}.data());
        program->set("weights", weights_unit);
        program->set("normals", normals_unit);
        program->set("mottle", mottle_unit);
    }
}

void PageCache::bake(std::span<const TileKey> patches, const TilePyramid& tiles, const Frame& frame) {
    const Lighting& lighting = frame.lighting;
    const Program& program = frame.debug.page_content == PageContent::ground ? ground_program_ : debug_program_;
    program.use();
    program.set("content", int(frame.debug.page_content));
    program.set("to_sun", lighting.to_sun);
    program.set("sun", lighting.sun);
    program.set("ambient_up", lighting.ambient_up);
    program.set("ambient_side", lighting.ambient_side);
    program.set("light_exponent", lighting.exponent);
    for (int unit = 0; unit <= mottle_unit; ++unit) {
        glBindSampler(unit, (unit == weights_unit || unit == normals_unit ? clamped_ : tiling_).id());
    }
    bind_texture(mottle_unit, mottle_);
    glBindVertexArray(no_vertices_.id());

    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE);
    for (const TileKey patch : patches) bake_page(program, patch, tiles);
}

void PageCache::drop(TileKey patch) {
    if (auto entry = pages_.extract(patch)) spare_pages_[page_shrink(patch)].push_back(std::move(entry.mapped()));
}

PageCache::Page& PageCache::page_for(TileKey patch) {
    if (const auto held = pages_.find(patch); held != pages_.end()) return held->second;
    std::vector<Page>& spares = spare_pages_[page_shrink(patch)];
    if (spares.empty()) {
        const Page& page = spares.emplace_back();
        bind_texture(page_unit, page.texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, coarsest_mip - page_shrink(patch));
        for (int mip = page_shrink(patch); mip <= coarsest_mip; ++mip) {
            glTexImage2D(GL_TEXTURE_2D, mip - page_shrink(patch), GL_RGBA8, page_texels >> mip, page_texels >> mip, 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, page.target.id());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, page.texture.id(), 0);
    }
    Page& page = pages_.emplace(patch, std::move(spares.back())).first->second;
    spares.pop_back();
    return page;
}

void PageCache::bake_page(const Program& program, TileKey patch, const TilePyramid& tiles) {
    const WorldShape& shape = tiles.shape();
    const PageSource source = gather_page_source(patch, tiles);
    const Area area = page_area(patch, shape);
    const Page& page = page_for(patch);
    glBindFramebuffer(GL_FRAMEBUFFER, page.target.id());
    glViewport(0, 0, page_texels >> page_shrink(patch), page_texels >> page_shrink(patch));
    upload_image(normals_unit, normals_, source.normals);
    program.set("to_samples", samples_over(area, source.normals.rect(), shape.cell_m(tile_of_patch(patch).level)));
    program.set("to_mottle",
                std::array{tiling_over(area, mottle_repeats_m[0]), tiling_over(area, mottle_repeats_m[1])});

    // Four materials a pass, and each pass after the first adds to the page.
    for (size_t image = 0; image < source.weights.size(); ++image) {
        if (source.weights[image].empty()) continue;
        upload_image(weights_unit, weights_, source.weights[image]);
        bind_materials(program, 4 * image, area);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEnable(GL_BLEND);
    }
    glDisable(GL_BLEND);
    bind_texture(page_unit, page.texture);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void PageCache::bind_materials(const Program& program, size_t first, const Area& area) const {
    std::array<glm::vec4, 4> to_material{}, mottles{};
    for (size_t slot = 0; slot < 4; ++slot) {
        // Material 0 stands in for any that the world has not defined.
        const LoadedMaterial& material = materials_[first + slot < materials_.size() ? first + slot : 0];
        bind_texture(first_material_unit + int(slot), material.colour);
        to_material[slot] = tiling_over(area, material.repeat_m);
        mottles[slot] = glm::vec4(material.mottle, 0);
    }
    program.set("to_material", to_material);
    program.set("mottles", mottles);
}

}  // namespace fellwalk
