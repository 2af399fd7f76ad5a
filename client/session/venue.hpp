// Where a session is played: a server elsewhere, or the same server started here on loopback. Either may be reached
// through a simulated link.
#pragma once

#include "client/session/connection.hpp"
#include "net/link_simulator.hpp"
#include "server/server.hpp"

namespace fellwalk {

struct VenueOptions {
    std::optional<Address> server;
    std::filesystem::path world;  // Used if there is no server. Empty for the user's default world, made on first use.
    std::optional<LinkConditions> link;
};

struct Venue {
    static Result<Venue> open(const VenueOptions& options);

    std::unique_ptr<Server> local_server;
    std::unique_ptr<LinkSimulator> link;
    ConnectionOptions connection;
    std::filesystem::path world;  // Of the local server.
};

// `world` itself, or the default world if it is empty.
Result<std::filesystem::path> world_or_default(const std::filesystem::path& world);

}  // namespace fellwalk
