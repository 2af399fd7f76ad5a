// A running server. It has its own threads, so that neither a slow frame nor a slow tile delays the network.
#pragma once

#include <thread>

#include "net/address.hpp"
#include "server/store/world_file.hpp"

namespace fellwalk {

struct ServerSettings {
    Address listen;
    int64_t cache_bytes = default_world_cache_bytes;
    bool allow_flight = false;  // And teleports. Editors may always.
    int workers = std::max(1, int(std::thread::hardware_concurrency()));
    SetRules rules;                // For this run, these replace the world's own.
    size_t max_connections = 0;    // Of players and tools. At 0, it follows the cap on players.
    double report_interval_s = 0;  // How often to log the load. At 0, never.
};

class Server {
public:
    static Result<std::unique_ptr<Server>> start(const std::filesystem::path& world, const Identity& identity,
                                                 const ServerSettings& settings);

    ~Server();  // Tells the players.

    const Address& address() const { return address_; }
    int64_t tiles_loaded() const;

private:
    class Loop;

    Server(std::unique_ptr<Loop> loop, Address address);

    std::unique_ptr<Loop> loop_;
    Address address_;
    std::jthread thread_;
};

}  // namespace fellwalk
