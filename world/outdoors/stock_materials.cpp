#include "world/outdoors/stock.hpp"

namespace fellwalk {

std::vector<TerrainMaterial> stock_materials() {
    // fellwalk-assets scales each image to the mean stated here.
    std::vector<TerrainMaterial> materials{
        {.name = "grass", .mean = {94, 108, 62, 255}, .repeat_m = 2.5, .mottle = 0.4, .grass = 1},
        {.name = "earth", .mean = {120, 103, 82, 255}, .repeat_m = 3, .mottle = 0.2},
        {.name = "rock", .mean = {124, 120, 115, 255}, .repeat_m = 8, .mottle = 0.3},
        {.name = "snow", .mean = {223, 226, 231, 255}, .repeat_m = 5, .mottle = 0.03},
        {.name = "sand", .mean = {194, 174, 138, 255}, .repeat_m = 3, .mottle = 0.1},
        {.name = "scree", .mean = {132, 128, 122, 255}, .repeat_m = 3.5, .mottle = 0.2},
        {.name = "litter", .mean = {88, 77, 53, 255}, .repeat_m = 2.5, .mottle = 0.3, .grass = 0.15},
        {.name = "heath", .mean = {130, 119, 78, 255}, .repeat_m = 3, .mottle = 0.4, .grass = 0.7},
        {.name = "sandstone", .mean = {170, 124, 94, 255}, .repeat_m = 8, .mottle = 0.25}};
    for (TerrainMaterial& material : materials) {
        material.surface = {stock_hash("materials/" + material.name + ".png"),
                            stock_hash("materials/" + material.name + ".normals.png")};
    }
    return materials;
}

}  // namespace fellwalk
