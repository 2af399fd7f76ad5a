#include "client/session/venue.hpp"

#include "net/local_addresses.hpp"
#include "server/store/editors.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {
namespace {

constexpr size_t connections_alone = 16, connections_hosting = 256;

ServerSettings settings_for(const VenueOptions& options) {
    if (!options.host)
        return {.listen = {.port = 0},
                .allow_flight = true,
                .rules = {.clears_password = true},
                .max_connections = connections_alone};
    ServerSettings settings{.listen = *options.host, .max_connections = connections_hosting};
    if (!options.password.empty()) settings.rules.password = PasswordHash::of(options.password);
    return settings;
}

std::vector<Address> invitations_to(const Address& listening) {
    if (listening.host != every_interface) return {listening};
    std::vector<Address> invitations;
    for (const std::string& host : local_addresses()) invitations.push_back({host, listening.port});
    if (invitations.empty()) invitations.push_back({.port = listening.port});
    return invitations;
}

Result<> start_local_server(Venue& venue, const VenueOptions& options) {
    // Friends remember a server's key. When nobody else will connect, it needs no lasting one.
    const Result<Identity> identity = options.host ? Identity::of_server() : Identity::generate();
    if (!identity) return fail(identity);
    return world_or_default(options.world)
        .and_then([&](const std::filesystem::path& file) {
            return Server::start(venue.world = file, *identity, settings_for(options));
        })
        .map([&](std::unique_ptr<Server> server) {
            const Address& address = server->address();
            venue.connection.server = address.host == every_interface ? Address{.port = address.port} : address;
            venue.connection.server_key = identity->public_key();
            if (options.host) venue.invitations = invitations_to(address);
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
    if (const Result<std::string> name = check_player_name(options.name); !name && !options.name.empty())
        return fail(name);
    const Result<Identity> user = Identity::of_user();
    if (!user) return fail(user);
    Venue venue{.connection = {.server = options.server.value_or(Address{}),
                               .identity = *user,
                               .name = options.name,
                               .password = options.password,
                               .is_remembered = options.is_remembered}};
    if (const Result<> started = options.server ? Result<>{} : start_local_server(venue, options); !started)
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
