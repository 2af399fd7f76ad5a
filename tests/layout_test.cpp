#include <filesystem>
#include <fstream>
#include <map>
#include <regex>

#include "tests/support/checks.hpp"

namespace fellwalk {

TEST_CASE("no include points the wrong way") {
    const std::string graphics = "|SDL|glad|imgui", layers_above_server = "renderer/|client/|tools/|tests/|gdal|ogr_";
    const std::map<std::string, std::string> forbidden{
        {"world", "net/|server/|enet|sqlite|" + layers_above_server + graphics},
        {"net", "server/|sqlite|" + layers_above_server + graphics},
        {"server", layers_above_server + graphics},
        {"renderer", "net/|server/|client/|tools/|tests/|enet|sqlite|SDL|gdal"},
        {"renderer/select", "renderer/gl/|renderer/passes/" + graphics},
        {"renderer/prepare", "renderer/gl/|renderer/passes/" + graphics},
        {"renderer/objects", "renderer/gl/|renderer/passes/" + graphics},
        {"client", R"(tools/|tests/|gdal|unistd|sys/|dlfcn)"},
        {"client/session", "renderer/|client/app/|client/overlays/|client/script/" + graphics},
        {"tools", "renderer/|client/app/|tests/" + graphics},
    };
    for (const auto& [folder, names] : forbidden) {
        const std::regex wrong("#include [<\"](" + names + ").*");
        int files = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(FELLWALK_SOURCE_DIR "/" + folder)) {
            if (!entry.is_regular_file()) continue;
            ++files;
            std::ifstream source(entry.path());
            for (std::string line; std::getline(source, line);) {
                if (std::regex_match(line, wrong)) FAIL_CHECK(entry.path().string(), ": ", line);
            }
        }
        CHECK(files > 0);
    }
}

}  // namespace fellwalk
