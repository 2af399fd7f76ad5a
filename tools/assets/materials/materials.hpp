// Writes the stock materials: NAME.png and NAME.normals.png for each.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "world/base/result.hpp"

namespace fellwalk::materials {

// Those among `names`, or all of them if it is empty.
Result<> write_materials(const std::filesystem::path& folder, std::span<const std::string> names);

}  // namespace fellwalk::materials
