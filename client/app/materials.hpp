// Pictures on the local disk.
#pragma once

#include <filesystem>

#include "renderer/frame.hpp"

namespace fellwalk {

Result<Image> load_picture(const std::filesystem::path& file);

// Grass, earth, rock and snow, which ship with the client.
Result<std::vector<Material>> load_stock_materials();

}  // namespace fellwalk
