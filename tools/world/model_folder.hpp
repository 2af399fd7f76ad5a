// The files that a model names: buffers, materials and textures.
#pragma once

#include <filesystem>

#include "world/base/png.hpp"

namespace fellwalk {

constexpr size_t max_model_source_bytes = 128 << 20;  // A model's file and all that it names.
constexpr int imported_texture_side = 1'024;

// What a model names ends up in a world that others can visit, so only files in and below its folder are read.
class ModelFolder {
public:
    explicit ModelFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // A name that leads out of the folder is looked for, by its last part, inside it. Errors name the file.
    Result<Bytes> read(std::string name);

private:
    std::filesystem::path folder_;
    size_t bytes_left_ = max_model_source_bytes;
};

// A PNG, JPEG or TGA file, shrunk to `imported_texture_side` if it is larger.
Result<Image> decode_model_texture(ByteSpan file);

}  // namespace fellwalk
