// What a server says about its world.
#pragma once

#include "world/sources/spawn.hpp"

namespace fellwalk {

struct WorldInfo {
    static constexpr size_t max_source_bytes = 400;

    int64_t id = 0;  // Random. Clients file their cached tiles under it.
    WorldShape shape;
    Spawn spawn;
    std::string source;  // For people: "diamond-square, seed 7".
    int64_t revision = 0;
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, WorldInfo& info) {
    return stream.integer(info.id) && serialize(stream, info.shape) && serialize(stream, info.spawn) &&
           stream.bytes(info.source, WorldInfo::max_source_bytes) && stream.integer(info.revision, 0);
}

}  // namespace fellwalk
