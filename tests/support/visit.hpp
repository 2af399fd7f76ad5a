// A real server on loopback, and real clients of it.
#pragma once

#include "client/session/session.hpp"
#include "net/link_simulator.hpp"
#include "server/server.hpp"
#include "tests/support/shell.hpp"

namespace fellwalk {

// A coarse, short view keeps tests quick.
constexpr View small_view{.detail = {.view_distance_m = 1'500, .sample_px = 5, .stop_error_px = 20}};

struct ServedWorld {
    explicit ServedWorld(const DiamondSquareSettings& generator = {},
                         ServerSettings server_settings = {.allow_flight = true});

    ServedWorld(std::in_place_t any_generator, const GeneratorChoice& generator, ServerSettings server_settings);

    // On the same port.
    void restart();

    // Through a connection of its own to the file, as the tool does.
    Outcome edit_file(const Command& command) const;

    // What the file holds now.
    std::unique_ptr<WorldFile> open() const;

    TempFolder folder;
    std::filesystem::path file = folder / "test.fell";
    Identity owner = Identity::generate(), server_identity = Identity::generate();
    ServerSettings settings;
    std::unique_ptr<Server> server;
};

// The world that a first launch makes.
inline ServedWorld default_world(ServerSettings settings = {.allow_flight = true}) {
    return {std::in_place, GeneratorChoice{}, std::move(settings)};
}

struct VisitOptions {
    std::optional<Identity> identity;  // A stranger, by default.
    std::optional<GroundPos> start;
    std::optional<LinkConditions> link;
    CacheSettings cache;
    View view = small_view;
    std::string name, password;
    bool is_remembered = true;
};

struct Visit {
    explicit Visit(const ServedWorld& world, const VisitOptions& options = {});

    // Runs frames in real time until `done` holds. It throws if the session fails, or that never happens.
    void run_until(const std::function<bool()>& done, WalkInput input = {});
    void run_ticks(int count, WalkInput input = {});

    // Until the view is complete, and the server has every input.
    void settle();

    // Waits for the server's answer.
    Result<Outcome> command(const Command& command);

    // Every tile held is the one that the world's file has.
    bool matches(const ServedWorld& world) const;

    WorldPos feet() const { return session.player().state().feet; }

    std::unique_ptr<LinkSimulator> link;
    Session session;
    int ticks_run = 0;
};

}  // namespace fellwalk
