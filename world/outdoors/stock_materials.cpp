#include "world/outdoors/stock.hpp"

namespace fellwalk {

std::vector<TerrainMaterial> stock_materials() {
    std::vector<TerrainMaterial> materials{
        {"grass", {}, {88, 116, 52, 255}, 3, 0.4, 1},    {"earth", {}, {122, 102, 76, 255}, 3, 0.2},
        {"rock", {}, {128, 123, 118, 255}, 8, 0.3},      {"snow", {}, {232, 236, 242, 255}, 6, 0.03},
        {"sand", {}, {200, 180, 138, 255}, 4, 0.1},      {"scree", {}, {140, 135, 127, 255}, 4, 0.2},
        {"litter", {}, {74, 72, 42, 255}, 3, 0.3, 0.15}, {"heath", {}, {134, 128, 72, 255}, 3, 0.4, 0.7},
        {"sandstone", {}, {176, 116, 80, 255}, 8, 0.25}};
    for (TerrainMaterial& material : materials) {
        material.surface = {stock_hash("materials/" + material.name + ".png"),
                            stock_hash("materials/" + material.name + ".normals.png")};
    }
    return materials;
}

}  // namespace fellwalk
