#include "world/base/user_folders.hpp"

#include <cstdlib>

namespace fellwalk {
namespace {

std::filesystem::path variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::filesystem::path user_folder(const char* xdg_variable, const char* under_home) {
    const std::filesystem::path chosen = variable(xdg_variable);
    return (chosen.is_absolute() ? chosen : variable("HOME") / under_home) / "fellwalk";
}

}  // namespace

std::filesystem::path config_folder() {
    return user_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path saves_folder() {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

}  // namespace fellwalk
