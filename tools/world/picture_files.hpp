// Reads and resizes the pictures that users bring: PNG, JPEG and TGA, told apart by their contents.
#pragma once

#include <filesystem>

#include "world/base/png.hpp"

namespace fellwalk {

constexpr int max_picture_side = 8192;
constexpr size_t max_picture_file_bytes = size_t{300} << 20;  // Room for the largest uncompressed TGA.

// The size is checked before anything is decoded. 16-bit channels keep their high byte.
Result<Image> decode_picture(ByteSpan file);

// Errors name the file.
Result<Image> read_picture(const std::filesystem::path& path);

enum class Pixels { srgb, data };  // sRGB is averaged in linear light. A is always data.
enum class Edges { wrap, clamp };

Image resized(const Image& image, const SampleRect& size, Pixels pixels, Edges edges);

// The same shape, shrunk if a side passes `max_side`.
SampleRect size_within(const SampleRect& size, int max_side);

}  // namespace fellwalk
