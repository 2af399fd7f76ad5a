// fellwalk-assets DIR [NAME...]: generates the stock materials and models kept in assets/.
#include <CLI/CLI.hpp>

#include <exception>
#include <filesystem>
#include <iostream>
#include <string>

#include "tools/assets/materials/materials.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

int report(int status, const std::string& message) {
    std::cerr << "fellwalk-assets: " << message << '\n';
    return status;
}

std::vector<std::string> stock_names() {
    std::vector<std::string> names;
    for (const TerrainMaterial& material : stock_materials()) names.push_back(material.name);
    return names;
}

int run(int argc, char** argv) {
    CLI::App app("Generates the stock materials and models, in DIR/materials and DIR/models.", "fellwalk-assets");
    std::filesystem::path folder;
    std::vector<std::string> names;
    app.add_option("DIR", folder, "Where to write them; created if missing")->required();
    app.add_option("NAME", names, "Only these; all by default")->check(CLI::IsMember(stock_names()));
    app.set_version_flag("--version", FELLWALK_VERSION);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return report(exit_usage, std::string(error.what()) + " (see --help)");
    }
    if (folder.empty()) return report(exit_usage, "DIR is empty (see --help)");
    const Result<> written = materials::write_materials(folder / "materials", names);
    return written ? 0 : report(exit_failure, written.error().message);
}

}  // namespace
}  // namespace fellwalk

int main(int argc, char** argv) {
    try {
        return fellwalk::run(argc, argv);
    } catch (const std::exception& error) {
        return fellwalk::report(fellwalk::exit_failure, error.what());
    }
}
