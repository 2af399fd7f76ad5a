// What a server says about its world.
#pragma once

#include "world/sources/spawn.hpp"

namespace fellwalk {

struct WorldInfo {
    static constexpr size_t max_source_bytes = 400, max_georeference_bytes = 4'000;

    int64_t id = 0;  // Random. Clients file their cached tiles under it.
    WorldShape shape;
    Spawn spawn;
    std::string source;  // For people: "diamond-square, seed 7".
    int64_t revision = 0;
    std::string georeference;  // Where imported land lies on Earth. Only the importer and the exporter read it.
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, WorldInfo& info) {
    return stream.integer(info.id) && serialize(stream, info.shape) && serialize(stream, info.spawn) &&
           stream.bytes(info.source, WorldInfo::max_source_bytes) && stream.integer(info.revision, 0) &&
           stream.bytes(info.georeference, WorldInfo::max_georeference_bytes);
}

}  // namespace fellwalk
