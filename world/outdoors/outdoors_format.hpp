// The limits of an outdoors description, and its bytes in a world file and on the wire.
#pragma once

#include "world/base/serialize.hpp"
#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

constexpr size_t max_object_kinds = 1'024;
constexpr Collider max_collider{4, 500};

// Fails with the first thing that is outside its limits. Whatever a Reader accepts has passed this.
Result<> check_outdoors(const Outdoors& outdoors);

// For a Reader and a Writer.
template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Outdoors& outdoors);

// For the log: "add material moss", "set clouds, sea level".
std::string describe_change(const Outdoors& before, const Outdoors& after);

}  // namespace fellwalk
