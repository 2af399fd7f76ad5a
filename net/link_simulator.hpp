// A relay on loopback that makes a good link bad: for tests, benchmarks and `fellwalk --simulate-link`.
#pragma once

#include <memory>
#include <mutex>
#include <thread>

#include "net/address.hpp"

namespace fellwalk {

// Each applies in both directions.
struct LinkConditions {
    double round_trip_ms = 0;
    double jitter_ms = 0;  // Up to this much more each way. Datagrams may overtake one another.
    double loss_percent = 0;
    double kbit_per_s = 0;  // 0 is unlimited. The link queues 100 ms of data, and drops the rest.

    // From "rtt=100,jitter=10,loss=2,rate=2000", any of which may be left out.
    static Result<LinkConditions> parse(std::string_view text);

    // Fails with the name and range of a value that is outside it.
    Result<> check() const;
};

class LinkSimulator {
public:
    static Result<std::unique_ptr<LinkSimulator>> start(const Address& server, const LinkConditions& conditions,
                                                        uint32_t seed = 1);
    ~LinkSimulator();

    // What clients connect to in place of the server.
    const Address& address() const { return address_; }

    // Any thread may call these.
    LinkConditions conditions() const;
    void set_conditions(const LinkConditions& conditions);

private:
    class Relay;

    LinkSimulator(std::unique_ptr<Relay> relay, const LinkConditions& conditions);

    std::unique_ptr<Relay> relay_;
    Address address_;
    mutable std::mutex mutex_;
    LinkConditions conditions_;
    std::jthread thread_;
};

}  // namespace fellwalk
