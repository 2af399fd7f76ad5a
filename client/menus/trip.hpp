// Where the player has asked to go next.
#pragma once

#include <filesystem>
#include <optional>

#include "net/address.hpp"
#include "world/sources/generators.hpp"

namespace fellwalk {

struct Trip {
    // A server; or a world, which is first generated if there is a generator; or files to import.
    std::optional<Address> server;
    std::filesystem::path world;
    std::optional<GeneratorChoice> generator;
    std::vector<std::filesystem::path> imports;

    std::optional<Address> host;  // Opens the world to friends.
    std::string password;         // To give the server, or to ask of friends.
};

struct TripStatus {
    std::string doing;
    std::optional<double> progress;
};

}  // namespace fellwalk
