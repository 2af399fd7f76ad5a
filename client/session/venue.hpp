// Where a session is played: a server elsewhere, or the same server started here on loopback. Either may be reached
// through a simulated link.
#pragma once

#include "client/session/connection.hpp"
#include "net/link_simulator.hpp"
#include "server/server.hpp"

namespace fellwalk {

constexpr const char* every_interface = "0.0.0.0";

struct VenueOptions {
    std::optional<Address> server;
    std::filesystem::path world;  // Used if there is no server. Empty for the user's default world, made on first use.
    std::optional<LinkConditions> link;

    std::string name;      // The player's. If it is empty, the server chooses.
    std::string password;  // To give a server, or when hosting, to ask of friends.

    // Opens the local server to others, at this address. Only with `every_interface` can other computers reach it.
    std::optional<Address> host;

    bool is_remembered = true;  // The player starts where they last left, and their place is saved.
};

struct Venue {
    static Result<Venue> open(const VenueOptions& options);

    std::unique_ptr<Server> local_server;
    std::unique_ptr<LinkSimulator> link;
    ConnectionOptions connection;
    std::filesystem::path world;       // Of the local server.
    std::vector<Address> invitations;  // When hosting, the addresses to give friends, likeliest first.
};

// `world` itself, or the default world if it is empty.
Result<std::filesystem::path> world_or_default(const std::filesystem::path& world);

}  // namespace fellwalk
