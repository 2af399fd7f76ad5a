#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

struct StockFile {
    std::string_view name;
    Hash hash;
};

const std::vector<StockFile> stock_files{
#include "stock_files.inc"  // The build hashes the files.
};

}  // namespace

const Outdoors& stock_outdoors() {
    static const Outdoors outdoors{.materials = stock_materials(), .catalogue = stock_catalogue()};
    return outdoors;
}

std::optional<Hash> stock_hash(std::string_view file) {
    const auto found = std::ranges::find(stock_files, file, &StockFile::name);
    return found != stock_files.end() ? std::optional(found->hash) : std::nullopt;
}

std::optional<std::string_view> stock_file(const Hash& hash) {
    const auto found = std::ranges::find(stock_files, hash, &StockFile::hash);
    return found != stock_files.end() ? std::optional(found->name) : std::nullopt;
}

}  // namespace fellwalk
