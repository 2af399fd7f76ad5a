#pragma once

#include <string>

namespace fellwalk {

// The generator's output is part of the world format. This is empty while it is unchanged, and otherwise says which
// tiles differ.
std::string golden_hash_mismatches();

}  // namespace fellwalk
