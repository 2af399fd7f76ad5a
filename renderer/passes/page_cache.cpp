#include "renderer/passes/page_cache.hpp"

#include "world/base/maths.hpp"
#include "world/sources/fractal_field.hpp"

namespace fellwalk {
namespace {

enum Unit {
    first_material_unit = 0,
    weights_unit = 4,
    normals_unit,
    first_mottle_unit,
    page_unit = first_mottle_unit + 2
};

// Most pages hold one or two materials, and a branch would save nothing on a software renderer.
enum Variant { four_materials, two_materials, debugging };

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

// The offset and scale that take a page's coordinates to those of a texture with a texel on each sample of `rect`.
glm::vec4 samples_over(const Area& area, const SampleRect& rect, double cell_m) {
    const double cells = (area.east_m - area.west_m) / cell_m;
    return {(area.west_m / cell_m - rect.west + 0.5) / rect.width(),
            (area.north_m / cell_m - rect.north + 0.5) / rect.depth(), cells / rect.width(), cells / rect.depth()};
}

void set_debug_content(const Program& program, PageContent content, const WeightPass& pass) {
    glm::vec4 shown(0);
    for (size_t slot = 0; slot < pass.materials.size(); ++slot)
        shown[int(slot)] = float(pass.materials[slot] == int(content) - int(PageContent::weight0));
    program.set("content", int(content));
    program.set("shown_weight", shown);
}

}  // namespace

PageCache::TilingTexture::TilingTexture(const Image& image) : side_(image.rect().width()) {
    const Texture chain;
    upload_image(0, chain, image);
    glGenerateMipmap(GL_TEXTURE_2D);
    for (int level = 0; side_ >> level > 0; ++level) {
        Image pixels(SampleRect::of_size(side_ >> level, std::max(1, image.rect().depth() >> level)));
        bind_texture(0, chain);
        glGetTexImage(GL_TEXTURE_2D, level, GL_RGBA, GL_UNSIGNED_BYTE, pixels.values().data());
        upload_image(0, levels_.emplace_back(), pixels);
    }
}

glm::vec4 PageCache::TilingTexture::bind(int unit, double repeat_m, const Area& page_area, int page_side) const {
    const double repeats = (page_area.east_m - page_area.west_m) / repeat_m;
    const double level =
        std::clamp(std::round(std::log2(repeats * side_ / page_side)), 0.0, double(levels_.size() - 1));
    bind_texture(unit, levels_[size_t(level)]);
    // In doubles, so that the pattern holds still however far out the page lies.
    const auto phase = [&](double m) { return m / repeat_m - std::floor(m / repeat_m); };
    return {phase(page_area.west_m), phase(page_area.north_m), repeats, repeats};
}

Result<PageCache> PageCache::create(const std::filesystem::path& shader_folder,
                                    const std::vector<Material>& materials) {
    std::vector<Program> variants;
    for (const char* define : {"FOUR_MATERIALS", "TWO_MATERIALS", "DEBUG"}) {
        Result<Program> program = Program::load(shader_folder / "page", {define});
        if (!program) return fail(program);
        program->use();
        glUniform1iv(program->location("materials"), 4, std::array{0, 1, 2, 3}.data());
        glUniform1iv(program->location("mottle"), 2,
                     std::array<int, 2>{first_mottle_unit, first_mottle_unit + 1}.data());
        program->set("weights", weights_unit);
        program->set("normals", normals_unit);
        variants.push_back(std::move(*program));
    }
    return PageCache(std::move(variants), materials);
}

PageCache::PageCache(std::vector<Program> variants, const std::vector<Material>& materials)
    : variants_(std::move(variants)), mottle_(make_mottle()) {
    for (const Material& material : materials) {
        materials_.push_back({TilingTexture(material.colour), material.repeat_m, material.mottle});
        finest_texel_m_ = std::min(finest_texel_m_, material.repeat_m / material.colour.rect().width());
        grain_m_ = std::max(grain_m_, material.repeat_m / least_grain_texels);
    }
}

void PageCache::bake(std::span<const TileKey> patches, const TilePyramid& tiles, const Frame& frame) {
    for (const Program& program : variants_) {
        program.use();
        program.set("to_sun", frame.lighting.to_sun);
        program.set("sun", frame.lighting.sun);
        program.set("ambient_up", frame.lighting.ambient_up);
        program.set("ambient_side", frame.lighting.ambient_side);
        program.set("light_curve", frame.lighting.curve);
    }
    for (int unit = 0; unit < page_unit; ++unit)
        glBindSampler(unit, (unit == weights_unit || unit == normals_unit ? clamped_ : tiling_).id());
    glBindVertexArray(no_vertices_.id());
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE);
    for (const TileKey patch : patches) bake_page(patch, tiles, frame.debug.page_content);
    // Last, so that a software renderer can bake one page while we gather the next.
    for (const TileKey patch : patches) {
        bind_texture(page_unit, page(patch));
        glGenerateMipmap(GL_TEXTURE_2D);
    }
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

void PageCache::bake_page(TileKey patch, const TilePyramid& tiles, PageContent content) {
    const WorldShape& shape = tiles.shape();
    const PageSource source = gather_page_source(patch, tiles);
    const Area area = page_area(patch, shape);
    const int side = page_texels >> page_shrink(patch);
    glBindFramebuffer(GL_FRAMEBUFFER, page_for(patch).target.id());
    glViewport(0, 0, side, side);
    upload_image(normals_unit, normals_, source.normals);
    const std::array to_mottle{mottle_.bind(first_mottle_unit, mottle_repeats_m[0], area, side),
                               mottle_.bind(first_mottle_unit + 1, mottle_repeats_m[1], area, side)};

    // Each pass after the first adds to the page.
    for (const WeightPass& pass : source.passes) {
        const Program& program = variants_[content != PageContent::ground ? debugging
                                           : pass.materials.size() <= 2   ? two_materials
                                                                          : four_materials];
        program.use();
        program.set("to_samples", samples_over(area, source.normals.rect(), shape.cell_m(tile_of_patch(patch).level)));
        program.set("to_mottle", to_mottle);
        if (content != PageContent::ground) set_debug_content(program, content, pass);
        upload_image(weights_unit, weights_, pass.weights);
        bind_materials(program, pass, area, side);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEnable(GL_BLEND);
    }
    glDisable(GL_BLEND);
}

void PageCache::bind_materials(const Program& program, const WeightPass& pass, const Area& area, int side) const {
    std::array<glm::vec4, 4> to_material{}, mottles{};
    for (size_t slot = 0; slot < to_material.size(); ++slot) {
        // Material 0 fills the empty slots, and stands in for any that the world has not defined.
        const size_t index = slot < pass.materials.size() ? pass.materials[slot] : 0;
        const LoadedMaterial& material = materials_[index < materials_.size() ? index : 0];
        to_material[slot] = material.colour.bind(first_material_unit + int(slot), material.repeat_m, area, side);
        mottles[slot] = glm::vec4(material.mottle, 0);
    }
    program.set("to_material", to_material);
    program.set("mottles", mottles);
}

}  // namespace fellwalk
