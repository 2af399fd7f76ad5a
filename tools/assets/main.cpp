// fellwalk-assets DIR [NAME...]: generates the stock materials and models kept in assets/.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>

#include "tools/assets/materials/materials.hpp"
#include "tools/assets/models/models.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

int report(int status, const std::string& message) {
    std::cerr << "fellwalk-assets: " << message << '\n';
    return status;
}

using Names = std::vector<std::string>;

// The names of those items that are wanted. An empty list wants them all.
template <class Item>
Names names_among(const std::vector<Item>& items, const Names& wanted) {
    Names names;
    for (const Item& item : items) {
        if (wanted.empty() || std::ranges::count(wanted, item.name) > 0) names.push_back(item.name);
    }
    return names;
}

Names stock_names() {
    Names names = names_among(stock_materials(), {});
    std::ranges::copy(names_among(stock_catalogue(), {}), std::back_inserter(names));
    return names;
}

Result<> write_assets(const std::filesystem::path& folder, const Names& wanted) {
    const Names models = names_among(stock_catalogue(), wanted);
    return materials::write_materials(folder / "materials", wanted).and_then([&] {
        return models.empty() ? Result<>() : write_models(folder / "models", models);
    });
}

int run(int argc, char** argv) {
    CLI::App app("Generates the stock materials and models, in DIR/materials and DIR/models.", "fellwalk-assets");
    std::filesystem::path folder;
    Names names;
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
    const Result<> written = write_assets(folder, names);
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
