// The worlds and pictures in the player's data folder.
#pragma once

#include <filesystem>
#include <vector>

#include "world/base/result.hpp"

namespace fellwalk {

constexpr size_t max_world_name_bytes = 48;

struct SavedWorld {
    std::filesystem::path file;
    double age_s = 0;  // Since it was last played or changed.
};

// Newest first.
std::vector<SavedWorld> list_saved_worlds();

// By its extension. Any other file is something to import.
bool is_world_file(const std::filesystem::path& file);

// Fails if the name is taken, or is not one that every system allows a file.
Result<std::filesystem::path> file_for_new_world(std::string_view name);

// In the data folder: STEM, or else STEM_2 and so on.
std::filesystem::path unused_save(const std::string& stem, std::string_view extension);

// The same, in the folder for that kind of thing, and named by the date and time.
std::filesystem::path dated_save(std::string_view kind, std::string_view extension);

}  // namespace fellwalk
