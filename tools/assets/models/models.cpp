#include "tools/assets/models/models.hpp"

#include "tools/assets/models/makers.hpp"
#include "world/base/files.hpp"
#include "world/base/text.hpp"

namespace fellwalk {

Result<> write_models(const std::filesystem::path& folder, std::span<const std::string> names) {
    using namespace modelling;
    const std::array<std::string, 8> known{"spruce", "pine", "oak", "birch", "bush", "boulder", "stone", "cactus"};
    constexpr std::array makers{make_spruce, make_pine,    make_oak,   make_birch,
                                make_bush,   make_boulder, make_stone, make_cactus};
    for (const std::string& name : names.empty() ? known : names) {
        const Result<> written = match_name("model", name, known).and_then([&](size_t index) {
            return write_file(folder / (known[index] + ".glb"), encode_model(makers[index]()));
        });
        if (!written) return written;
    }
    return {};
}

}  // namespace fellwalk
