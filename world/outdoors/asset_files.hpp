// The files of assets: which ones a description names, their limits, and decoding them.
#pragma once

#include "world/outdoors/assets.hpp"
#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

constexpr int max_asset_side = 4'096;
constexpr size_t max_asset_bytes = size_t{60} << 20;

// Of all the assets that one description names.
constexpr size_t max_total_asset_bytes = size_t{512} << 20;
constexpr size_t max_total_decoded_bytes = size_t{1} << 30;

enum class AssetKind { image, model };

std::map<Hash, AssetKind> named_assets(const Outdoors& outdoors);

// Calls visit(hash, kind) for each mention. `outdoors` may be const or not.
template <class Description, class Visit>
void for_each_asset(Description& outdoors, Visit visit) {
    const auto visit_surface = [&](auto& surface) {
        if (surface.image) visit(*surface.image, AssetKind::image);
        if (surface.normals) visit(*surface.normals, AssetKind::image);
    };
    for (auto& material : outdoors.materials) visit_surface(material.surface);
    visit_surface(outdoors.sky);
    visit_surface(outdoors.water);
    for (auto& kind : outdoors.catalogue) visit(kind.model, AssetKind::model);
}

// The bytes may come from anyone.
Asset decode_asset(ByteSpan file, AssetKind kind);

size_t decoded_bytes(const Asset& asset);

}  // namespace fellwalk
