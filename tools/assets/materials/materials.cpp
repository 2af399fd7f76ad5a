#include "tools/assets/materials/materials.hpp"

#include <tbb/parallel_for.h>

#include <array>

#include "tools/assets/materials/palette.hpp"
#include "tools/assets/materials/recipes.hpp"
#include "world/base/files.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk::materials {
namespace {

// In the order of StockMaterial.
constexpr std::array recipes{paint_grass, paint_earth,  paint_rock,  paint_snow,     paint_sand,
                             paint_scree, paint_litter, paint_heath, paint_sandstone};

Result<> write_material(const std::filesystem::path& folder, const TerrainMaterial& material,
                        const Painting& painting) {
    // Height only decides which material shows at a border, so colour gets most of the palette.
    constexpr float height_weight = 0.16F;
    constexpr float roughness_weight = 0.5F;
    return first_failure({write_file(folder / (material.name + ".png"),
                                     encode_with_palette(colour_image(painting, material.mean), height_weight)),
                          write_file(folder / (material.name + ".normals.png"),
                                     encode_with_palette(normal_image(painting), roughness_weight))});
}

}  // namespace

Result<> write_materials(const std::filesystem::path& folder, std::span<const std::string> names) {
    const std::vector<TerrainMaterial> materials = stock_materials();
    std::array<Result<>, recipes.size()> results;
    tbb::parallel_for(size_t{0}, recipes.size(), [&](size_t i) {
        if (!names.empty() && std::ranges::count(names, materials[i].name) == 0) return;
        results[i] = write_material(folder, materials[i], recipes[i]());
    });
    const auto failed = std::ranges::find(results, false, &Result<>::has_value);
    return failed != results.end() ? *failed : Result<>();
}

}  // namespace fellwalk::materials
