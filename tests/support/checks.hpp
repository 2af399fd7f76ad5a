// doctest, and its meeting with Result.
#pragma once

#include <doctest/doctest.h>

#include "tests/support/must.hpp"

namespace fellwalk {

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "(no error)" : result.error().message;
}

inline bool mentions(std::string_view text, std::string_view part) {
    const bool found = text.find(part) != std::string_view::npos;
    if (!found) MESSAGE("\"", std::string(part), "\" is not in: ", std::string(text));
    return found;
}

}  // namespace fellwalk
