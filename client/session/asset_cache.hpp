// Downloaded assets kept on disk between visits, each in a file named by its hash. It never fails: whatever it cannot
// read or write is downloaded again.
#pragma once

#include "client/session/tile_cache.hpp"

namespace fellwalk {

// Only if it still matches its hash.
std::optional<Bytes> find_cached_asset(const CacheSettings& cache, const Hash& hash);

// Then drops the least recently used, until the rest fit the cache's capacity.
void cache_asset(const CacheSettings& cache, const Hash& hash, ByteSpan file);

}  // namespace fellwalk
