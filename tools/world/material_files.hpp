// Turns a user's pictures into the PNG files that a world stores. Errors name the file and the reason.
#pragma once

#include <filesystem>

#include "world/base/png.hpp"

namespace fellwalk {

constexpr int max_surface_side = 1024;

// PNG, JPEG or TGA files, which may differ in size. All but the first may be empty.
struct SurfacePaths {
    std::filesystem::path colour;
    std::filesystem::path normals;    // Green points up. The default is a gentle slope of the height.
    std::filesystem::path roughness;  // White is matt, as the default nearly is.
    std::filesystem::path height;     // White is high. The default is the colour's brightness.
};

// The files that a Surface names. Both have the colour picture's shape.
struct SurfaceFiles {
    Bytes image;
    Bytes normals;
    Rgba mean{};
};

Result<SurfaceFiles> read_surface(const SurfacePaths& paths);

// For a sky or for water. It keeps its shape, and shrinks if a side passes `max_side`.
Result<Bytes> read_picture_as_png(const std::filesystem::path& path, int max_side);

}  // namespace fellwalk
