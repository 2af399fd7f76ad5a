#pragma once

#include <string>
#include <vector>

namespace fellwalk {

// The IPv4 addresses at which other computers might reach this one. None, on a system that cannot list them.
std::vector<std::string> local_addresses();

}  // namespace fellwalk
