#include "client/session/venue.hpp"

#include "server/store/editors.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {
namespace {

Result<> start_local_server(Venue& venue, const std::filesystem::path& world) {
    // Nobody else will connect, so the server needs no lasting key.
    const Identity identity = Identity::generate();
    return world_or_default(world)
        .and_then([&](const std::filesystem::path& file) {
            return Server::start(venue.world = file, identity, {.listen = {.port = 0}});
        })
        .map([&](std::unique_ptr<Server> server) {
            venue.connection.server = server->address();
            venue.connection.server_key = identity.public_key();
            venue.local_server = std::move(server);
        });
}

}  // namespace

Result<std::filesystem::path> world_or_default(const std::filesystem::path& world) {
    if (!world.empty()) return world;
    const std::filesystem::path file = saves_folder() / "default.fell";
    std::error_code ignored;
    if (std::filesystem::exists(file, ignored)) return file;
    std::filesystem::create_directories(saves_folder(), ignored);
    const Result<> made =
        local_user().and_then([&](const Editor& owner) { return create_generated_world(file, {}, owner); });
    // Another client may have made it at the same moment.
    return made || std::filesystem::exists(file, ignored) ? Result<std::filesystem::path>(file) : fail(made);
}

Result<Venue> Venue::open(const VenueOptions& options) {
    const Result<Identity> user = Identity::of_user();
    if (!user) return fail(user);
    Venue venue{.connection = {.server = options.server.value_or(Address{}), .identity = *user}};
    if (const Result<> started = options.server ? Result<>{} : start_local_server(venue, options.world); !started)
        return fail(started);
    if (options.link) {
        Result<std::unique_ptr<LinkSimulator>> link = LinkSimulator::start(venue.connection.server, *options.link);
        if (!link) return fail(link);
        venue.link = std::move(*link);
        venue.connection.relay = venue.link->address();
        venue.connection.patience_s += 8 * options.link->round_trip_ms / 1e3;
    }
    return venue;
}

}  // namespace fellwalk
