// Makes a world from elevation files.
#pragma once

#include <optional>
#include <vector>

#include "world/base/result.hpp"

namespace fellwalk {

struct ImportOptions {
    std::string world;
    std::vector<std::string> files;
    std::optional<double> spacing_m, source_spacing_m;
};

Result<> import_world(const ImportOptions& options);

}  // namespace fellwalk
