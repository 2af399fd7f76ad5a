#pragma once

#include <stdexcept>

#include "world/base/result.hpp"

namespace fellwalk {

// The value, or else the test or benchmark stops with the error.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace fellwalk
