// The stock models of world/outdoors/stock.hpp.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "world/base/result.hpp"

namespace fellwalk {

// Writes NAME.glb for each name, or for every model if there are no names.
Result<> write_models(const std::filesystem::path& folder, std::span<const std::string> names);

}  // namespace fellwalk
