// Numbers and names as people type them.
#pragma once

#include "world/base/result.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

// Finite numbers with commas between them, one for each name in `form`, such as "LOW,HIGH".
Result<std::vector<double>> parse_numbers(std::string_view text, std::string_view form);

Result<GroundPos> parse_place(std::string_view text);  // "X,Z"
Result<Area> parse_area(std::string_view text);        // "X,Z,WIDTH,DEPTH"

std::string lower_case(std::string_view text);

// The index of `name` among `known`, which are in lower case. An error offers the nearest, as a `kind` of thing.
Result<size_t> match_name(std::string_view kind, std::string_view name, std::span<const std::string> known);

}  // namespace fellwalk
