// Where a user's files go, by the XDG variables.
#pragma once

#include <filesystem>

namespace fellwalk {

std::filesystem::path config_folder();  // Keys and settings.
std::filesystem::path cache_folder();   // Safe to delete.
std::filesystem::path saves_folder();   // Worlds, screenshots and recordings.

}  // namespace fellwalk
