#include "tests/support/visit.hpp"

#include "server/editing.hpp"
#include "tests/support/must.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double patience_s = 400;  // Making land is many times slower under the sanitizers.

}  // namespace

ServedWorld::ServedWorld(const DiamondSquareSettings& generator, ServerSettings server_settings)
    : ServedWorld(std::in_place, choice_of(generator), std::move(server_settings)) {}

ServedWorld::ServedWorld(std::in_place_t /*any_generator*/, const GeneratorChoice& generator,
                         ServerSettings server_settings)
    : settings(std::move(server_settings)) {
    must(create_generated_world(file, generator, {owner.public_key(), "owner"}));
    settings.listen.port = 0;
    restart();
}

void ServedWorld::restart() {
    server.reset();
    server = must(Server::start(file, server_identity, settings));
    settings.listen = server->address();
}

Outcome ServedWorld::edit_file(const Command& command) const {
    return must(execute(*open(), owner.public_key(), Access::file, command));
}

std::unique_ptr<WorldFile> ServedWorld::open() const {
    return must(WorldFile::open(file));
}

Visit::Visit(const ServedWorld& world, const VisitOptions& options)
    : link(options.link ? must(LinkSimulator::start(world.settings.listen, *options.link)) : nullptr),
      session({world.settings.listen, options.identity.value_or(Identity::generate()),
               world.server_identity.public_key(), link ? std::optional(link->address()) : std::nullopt, true, 30,
               options.name, options.password, options.is_remembered},
              options.cache, options.start ? std::optional(Destination{*options.start}) : std::nullopt) {
    session.set_view(options.view);
}

void Visit::run_until(const std::function<bool()>& done, WalkInput input) {
    double last_s = now_s();
    for (const double deadline_s = last_s + patience_s; !done();
         std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (last_s > deadline_s) throw std::runtime_error("the session never reached the state that was awaited");
        const double time_s = now_s(), elapsed_s = std::min(tick_s, time_s - std::exchange(last_s, time_s));
        ticks_run += must(session.update(elapsed_s, input));
    }
}

void Visit::run_ticks(int count, WalkInput input) {
    run_until([&, end = ticks_run + count] { return ticks_run >= end; }, input);
}

void Visit::settle() {
    // With no time passing, no new inputs are made.
    for (const double deadline_s = now_s() + patience_s; now_s() < deadline_s;
         std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        must(session.update(0, {}));
        if (session.is_view_complete() && !session.player().unacknowledged()) return;
    }
    throw std::runtime_error("the session never settled");
}

Result<Outcome> Visit::command(const Command& command) {
    run_until([&] { return session.has_joined(); });
    session.submit(command);
    run_until([&] { return session.commands_waiting() == 0; });
    return session.take_outcomes().back();
}

bool Visit::matches(const ServedWorld& world) const {
    const std::unique_ptr<WorldFile> file = world.open();
    return std::ranges::all_of(session.tiles().tiles(),
                               [&](const auto& entry) { return *must(file->read(entry.first)) == *entry.second.tile; });
}

}  // namespace fellwalk
