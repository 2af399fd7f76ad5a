#include "world/sources/ground_cover.hpp"

#include "world/outdoors/stock.hpp"
#include "world/sources/planting.hpp"

namespace fellwalk {
namespace {

constexpr double open_forest_spacing_m = 10;
constexpr float sandstone_moisture = 0.25F;  // The cliffs of a drier climate are red.

// Weights come in a few steps only. The eye sees a smooth blend once they are filtered, and so few distinct values pack
// into a fraction of the bytes.
int weight_steps(double cell_m) {
    return cell_m < 2 ? 4 : 2;
}

std::vector<Splat> paint(const Habitat& habitat, const Climate& climate, int steps) {
    using enum StockMaterial;
    const SampleRect rect = habitat.snow.rect();
    const Grid<float> everywhere(rect, 1);
    const std::array<std::pair<StockMaterial, const Grid<float>*>, 8> layers{
        {{snow, &habitat.snow},
         {climate.moisture < sandstone_moisture ? sandstone : rock, &habitat.rock},
         {scree, &habitat.scree},
         {sand, &habitat.sand},
         {litter, &habitat.forest},
         {earth, &habitat.earth},
         {heath, &habitat.heath},
         {grass, &everywhere}}};

    // Rounding what is still uncovered, and not each layer, keeps the sum exact.
    const auto whole = float(steps), step_weight = 255 / whole;
    const auto weight_of = [=](float share) { return int(float(int(share * whole + 0.499F)) * step_weight); };
    std::vector<float> uncovered(rect.count(), 1);
    std::vector<int> weights(rect.count());
    std::vector<Splat> splats(size_t(sandstone) / 4 + 1);
    for (const auto& [material, layer] : layers) {
        const std::span<const float> covers = layer->values();
        int any = 0;
        for (size_t index = 0; index < covers.size(); ++index) {
            const float left = uncovered[index] * (1 - covers[index]);
            any |= weights[index] = weight_of(uncovered[index]) - weight_of(left);
            uncovered[index] = left;
        }
        if (any == 0) continue;
        Splat& splat = splats[size_t(material) / 4];
        if (splat.empty()) splat = Splat(rect);
        const size_t channel = size_t(material) % 4;
        auto weight = weights.begin();
        for (Rgba& pixel : splat.values()) pixel[channel] = uint8_t(*weight++);
    }
    return splats;
}

}  // namespace

Landscape clothe(const Terrain& terrain, const WorldShape& shape, const Climate& climate) {
    Habitat habitat = habitat_of(terrain, shape, climate);
    Landscape land{terrain.heights.cropped(habitat.snow.rect())};
    if (terrain.level == 0) {
        land.objects = plant(habitat, shape.spacing_m, climate.seed);
    } else {
        land.cover = distant_forests(habitat, shape.spacing_m);
    }
    // With one tree to a wide cell, a forest is open, and grass grows in it.
    if (shape.spacing_m > open_forest_spacing_m) {
        for (float& forest : habitat.forest.values()) forest /= 2;
    }
    land.splats = paint(habitat, climate, weight_steps(shape.cell_m(terrain.level)));
    return land;
}

}  // namespace fellwalk
