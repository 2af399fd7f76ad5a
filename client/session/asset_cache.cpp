#include "client/session/asset_cache.hpp"

#include <fmt/format.h>

#include "world/base/files.hpp"
#include "world/outdoors/asset_files.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

fs::path path_of(const CacheSettings& cache, const Hash& hash) {
    return fs::path(cache.file).replace_extension(".assets") / fmt::format("{:02x}", fmt::join(hash.bytes, ""));
}

void trim(const fs::path& folder, int64_t capacity_bytes) {
    std::error_code error, ignored;
    std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newest_first;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        newest_first.emplace(entry->last_write_time(ignored), *entry);
    for (const auto& [time, entry] : newest_first) {
        if (entry.is_regular_file(ignored) && (capacity_bytes -= int64_t(entry.file_size(ignored))) < 0)
            fs::remove(entry, ignored);
    }
}

}  // namespace

std::optional<Bytes> find_cached_asset(const CacheSettings& cache, const Hash& hash) {
    if (cache.file.empty()) return std::nullopt;
    Result<Bytes> file = read_file(path_of(cache, hash), max_asset_bytes);
    if (!file || hash_of(*file) != hash) return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(path_of(cache, hash), fs::file_time_type::clock::now(), ignored);
    return std::move(*file);
}

void cache_asset(const CacheSettings& cache, const Hash& hash, ByteSpan file) {
    if (!cache.file.empty() && write_file(path_of(cache, hash), file))
        trim(path_of(cache, hash).parent_path(), cache.capacity_bytes);
}

}  // namespace fellwalk
