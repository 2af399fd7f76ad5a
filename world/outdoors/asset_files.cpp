#include "world/outdoors/asset_files.hpp"

namespace fellwalk {
namespace {

template <class Decoded>
Asset asset_of(Result<Decoded> decoded) {
    return decoded ? Asset(std::move(*decoded)) : Asset(decoded.error());
}

}  // namespace

std::map<Hash, AssetKind> named_assets(const Outdoors& outdoors) {
    std::map<Hash, AssetKind> named;
    for_each_asset(outdoors, [&](const Hash& hash, AssetKind kind) { named.emplace(hash, kind); });
    return named;
}

Asset decode_asset(ByteSpan file, AssetKind kind) {
    return kind == AssetKind::image ? asset_of(decode_png(file, max_asset_side)) : asset_of(decode_model(file));
}

size_t decoded_bytes(const Asset& asset) {
    if (const auto* image = std::get_if<Image>(&asset)) return image->values().size_bytes();
    const auto* model = std::get_if<Model>(&asset);
    if (model == nullptr) return 0;
    size_t bytes = 0;
    for (const Image& texture : model->textures) bytes += texture.values().size_bytes();
    for (const std::vector<ModelPart>& level : model->levels) {
        for (const ModelPart& part : level)
            bytes += std::span(part.vertices).size_bytes() + std::span(part.indices).size_bytes();
    }
    return bytes;
}

}  // namespace fellwalk
