// Where new players start.
#pragma once

#include "world/sources/source.hpp"

namespace fellwalk {

struct Spawn {
    GroundPos place;
    double heading_degrees = 0;  // Clockwise from north.
};

// Dry, gentle, open ground near the middle of the world, facing its best view.
Spawn choose_spawn(const Source& source);

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Spawn& spawn) {
    return serialize(stream, spawn.place) && stream.real(spawn.heading_degrees, 0, 360);
}

}  // namespace fellwalk
