#include "world/outdoors/stock.hpp"

namespace fellwalk {

std::vector<ObjectKind> stock_catalogue() {
    const auto kind = [](StockObject id, const std::string& name, Collider collider) {
        return ObjectKind{uint16_t(id), name, stock_hash("models/" + name + ".glb").value_or(Hash{}), collider, true};
    };
    return {kind(StockObject::spruce, "spruce", {0.3, 16}),
            kind(StockObject::pine, "pine", {0.3, 15}),
            kind(StockObject::oak, "oak", {0.5, 12}),
            kind(StockObject::birch, "birch", {0.2, 12}),
            kind(StockObject::bush, "bush", {}),
            kind(StockObject::boulder, "boulder", {1.2, 1.4}),
            kind(StockObject::stone, "stone", {0.45, 0.45}),
            kind(StockObject::cactus, "cactus", {0.28, 4.4})};
}

}  // namespace fellwalk
