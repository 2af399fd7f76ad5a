// Errors as values. Code that reads files, packets or arguments returns Result; the caller that decides what
// happens next reports it, once.
#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include <string>
#include <string_view>

namespace fellwalk {

struct Error {
    std::string message;

    // Says where it happened: "davos.fell" and "is not a world" give "davos.fell: is not a world".
    [[nodiscard]] tl::unexpected<Error> within(std::string_view place) const {
        return tl::unexpected(Error{fmt::format("{}: {}", place, message)});
    }
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

// Passes on the error of a result of another type.
template <class T>
[[nodiscard]] tl::unexpected<Error> fail(const Result<T>& failed) {
    return tl::unexpected(failed.error());
}

inline Result<> first_failure(std::initializer_list<Result<>> results) {
    for (const Result<>& result : results) {
        if (!result) return result;
    }
    return {};
}

// NaN is outside every range.
inline Result<> check_range(std::string_view what, double value, double low, double high,
                            std::string_view unit = " m") {
    if (value >= low && value <= high) return {};
    return fail("{} is {:.10g}{}, and must be from {:.10g} to {:.10g}", what, value, unit, low, high);
}

}  // namespace fellwalk
