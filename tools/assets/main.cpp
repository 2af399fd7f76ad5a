// fellwalk-assets DIR: generates the tiling ground textures kept in assets/materials/.
#include <CLI/CLI.hpp>

#include <array>
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>

#include "tools/assets/materials.hpp"
#include "tools/assets/png.hpp"

namespace fellwalk {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

struct Material {
    const char* file_name;
    Texture (*make)();
};

constexpr std::array materials{Material{"grass.png", make_grass}, Material{"earth.png", make_earth},
                               Material{"rock.png", make_rock}, Material{"snow.png", make_snow}};

int fail(int status, const std::string& message) {
    std::cerr << "fellwalk-assets: " << message << '\n';
    return status;
}

int write_materials(const std::filesystem::path& directory) {
    std::error_code error;
    std::filesystem::create_directories(directory, error);
    if (error) return fail(exit_failure, "cannot create " + directory.string() + ": " + error.message());
    for (const Material& material : materials) {
        const std::filesystem::path path = directory / material.file_name;
        error = write_png(path, material.make());
        if (error) return fail(exit_failure, "cannot write " + path.string() + ": " + error.message());
    }
    return 0;
}

int run(int argc, char** argv) {
    CLI::App app("Generates the tiling ground textures: grass.png, earth.png, rock.png and snow.png.",
                 "fellwalk-assets");
    std::string directory;
    app.add_option("DIR", directory, "Where to write them; created if missing")->required();
    app.set_version_flag("--version", FELLWALK_VERSION);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return fail(exit_usage, std::string(error.what()) + " (see --help)");
    }
    if (directory.empty()) return fail(exit_usage, "DIR is empty (see --help)");
    return write_materials(directory);
}

}  // namespace
}  // namespace fellwalk

int main(int argc, char** argv) {
    try {
        return fellwalk::run(argc, argv);
    } catch (const std::exception& error) {
        return fellwalk::fail(fellwalk::exit_failure, error.what());
    }
}
