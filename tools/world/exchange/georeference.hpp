// A georeference as the text that a world keeps.
#pragma once

#include <sstream>

#include "tools/world/exchange/raster_file.hpp"

namespace fellwalk {

inline std::string georeference_text(const Georeference& map) {
    return fmt::format("{} {} {} {} {}", map.x, map.y, map.x_per_m, map.y_per_m, map.system);
}

// A world with none lies in its own metres.
inline Georeference parse_georeference(const std::string& text) {
    std::istringstream fields(text);
    Georeference map;
    if (!(fields >> map.x >> map.y >> map.x_per_m >> map.y_per_m)) return {};
    std::getline(fields >> std::ws, map.system, '\0');
    return map;
}

}  // namespace fellwalk
