// GDAL reads an ESRI ASCII grid, but takes a word for 0, and shifts every row after a missing value. This looks first.
#pragma once

#include <filesystem>

#include "world/base/result.hpp"

namespace fellwalk {

bool is_text_grid(std::string_view beginning);

// Fails with the line and the cause.
Result<> check_text_grid(const std::filesystem::path& file);

}  // namespace fellwalk
