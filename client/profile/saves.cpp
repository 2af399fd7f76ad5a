#include "client/profile/saves.hpp"

#include <fmt/chrono.h>

#include "net/plain_text.hpp"
#include "world/base/text.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {

namespace fs = std::filesystem;

std::vector<SavedWorld> list_saved_worlds() {
    std::vector<SavedWorld> worlds;
    std::error_code error;
    for (fs::directory_iterator file(saves_folder(), error), end; !error && file != end; file.increment(error)) {
        std::error_code unreadable;
        const fs::file_time_type written = file->last_write_time(unreadable);
        if (!unreadable && is_world_file(file->path()))
            worlds.push_back(
                {file->path(), std::chrono::duration<double>(fs::file_time_type::clock::now() - written).count()});
    }
    std::ranges::sort(worlds, {}, &SavedWorld::age_s);
    return worlds;
}

bool is_world_file(const fs::path& file) {
    return lower_case(file.extension().string()) == ".fell";
}

Result<fs::path> file_for_new_world(std::string_view name) {
    constexpr std::string_view forbidden = R"(/\:*?"<>|)";
    name.remove_prefix(std::min(name.size(), name.find_first_not_of(' ')));
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    if (name.empty()) return fail("the world needs a name");
    if (name.size() > max_world_name_bytes)
        return fail("a world's name may have at most {} bytes", max_world_name_bytes);
    if (name.find_first_of(forbidden) != std::string::npos || name[0] == '.' || printable(std::string(name)) != name)
        return fail("a world's name cannot start with a dot, or hold any of {}", forbidden);
    const fs::path file = saves_folder() / fmt::format("{}.fell", name);
    if (std::error_code ignored; fs::exists(file, ignored)) return fail("there is already a world called {}", name);
    return file;
}

fs::path unused_save(const std::string& stem, std::string_view extension) {
    fs::path path = saves_folder() / fmt::format("{}{}", stem, extension);
    std::error_code ignored;
    for (int copy = 2; fs::exists(path, ignored); ++copy)
        path = saves_folder() / fmt::format("{}_{}{}", stem, copy, extension);
    return path;
}

fs::path dated_save(std::string_view kind, std::string_view extension) {
    return unused_save(fmt::format("{}/{:%Y-%m-%d_%H-%M-%S}", kind, fmt::localtime(std::time(nullptr))), extension);
}

}  // namespace fellwalk
