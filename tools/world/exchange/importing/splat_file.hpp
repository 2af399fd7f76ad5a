// A user's splat map: the weights of the first materials, in the channels of one picture.
#pragma once

#include "world/imported/blocks.hpp"
#include "world/imported/imported_map.hpp"

namespace fellwalk {

struct SplatFile {
    Image weights;
    std::string note;  // Which channels count.
};

Result<SplatFile> read_splat_file(const std::string& file);

// `map.weights` must be the picture's size.
void store_weights(const ImportedMap& map, Image weights, const BlockSink& sink);

}  // namespace fellwalk
