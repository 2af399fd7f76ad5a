// Saves a texture as an 8-bit sRGB PNG.
#pragma once

#include <filesystem>
#include <system_error>

#include "tools/assets/finish.hpp"

namespace fellwalk {

[[nodiscard]] std::error_code write_png(const std::filesystem::path& path, const Texture& texture);

}  // namespace fellwalk
