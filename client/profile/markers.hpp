// The places that a player has marked on one world's map.
#pragma once

#include <filesystem>
#include <vector>

#include "world/base/result.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

constexpr size_t max_markers = 200, max_marker_name_bytes = 40;

struct Marker {
    std::string name;
    GroundPos place;

    bool operator==(const Marker&) const = default;
};

// By the world's id, so that they follow it to any file name or server.
std::filesystem::path markers_file(int64_t world_id);

Result<std::vector<Marker>> read_markers(const std::filesystem::path& file);

// It fails, and leaves the file alone, if that is damaged.
Result<> write_markers(const std::filesystem::path& file, const std::vector<Marker>& markers);

}  // namespace fellwalk
