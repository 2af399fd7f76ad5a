// Where a server listens.
#pragma once

#include <cstdint>

#include "world/base/result.hpp"

namespace fellwalk {

constexpr uint16_t default_port = 24'680;

struct Address {
    std::string host = "127.0.0.1";
    uint16_t port = default_port;  // To listen on port 0 is to let the system choose.

    // From "HOST", "HOST:PORT" or "fell://HOST:PORT".
    static Result<Address> parse(std::string_view text);

    std::string text() const { return fmt::format("{}:{}", host, port); }
};

constexpr std::string_view url_scheme = "fell://";

}  // namespace fellwalk
