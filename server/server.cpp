#include "server/server.hpp"

#include "server/loop.hpp"

namespace fellwalk {
namespace {

constexpr size_t greatest_connections = 4'095;  // ENet's own limit.

// Some are kept for tools and editors, and for telling those who come too late that the server is full.
size_t spare_among(size_t connections) {
    return std::clamp<size_t>(connections / 4, 1, greatest_connections - greatest_max_players);
}

}  // namespace

Result<std::unique_ptr<Server>> Server::start(const std::filesystem::path& world, const Identity& identity,
                                              const ServerSettings& settings) {
    Loop::Files files;
    for (int index = 0; index <= settings.workers; ++index) {
        Result<std::unique_ptr<WorldFile>> opened = WorldFile::open(world, settings.cache_bytes);
        if (!opened) return fail(opened);
        (index == 0 ? files.editing : files.loading.emplace_back()) = std::move(*opened);
    }
    Result<std::unique_ptr<Database>> errands = Database::open(world, Database::Mode::existing);
    if (!errands) return errands.error().within(world.string());
    files.errands = std::move(*errands);
    const HouseRules stored = read_rules(*files.errands);
    const Result<HouseRules> rules =
        files.editing->named(files.errands->take_status()).and_then([&] { return amended(stored, settings.rules); });
    if (!rules) return fail(rules);

    // ENet scans every place that it has, used or not, so it is given no more than the rules could need.
    const size_t usual = std::max(rules->max_players, HouseRules{}.max_players) + spare_among(greatest_connections);
    const size_t connections = settings.max_connections > 0 ? settings.max_connections : usual;
    Result<std::unique_ptr<Host>> host = Host::listen(settings.listen, identity, {connections});
    if (!host) return fail(host);
    Address address{settings.listen.host, (*host)->port()};
    Gate gate(stored, *rules, connections - spare_among(connections));
    auto loop = std::make_unique<Loop>(std::move(*host), std::move(files), std::move(gate), settings);
    return std::unique_ptr<Server>(new Server(std::move(loop), std::move(address)));
}

Server::Server(std::unique_ptr<Loop> loop, Address address)
    : loop_(std::move(loop)), address_(std::move(address)), thread_([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) loop_->step();
      }) {}

Server::~Server() = default;

int64_t Server::tiles_loaded() const {
    return loop_->tiles().jobs_run();
}

}  // namespace fellwalk
