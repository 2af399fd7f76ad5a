#include "net/link_simulator.hpp"

#include <charconv>
#include <map>
#include <random>
#include <sstream>

#include "net/transport/sockets.hpp"
#include "world/base/bytes.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double queue_s = 0.1;
constexpr size_t ip_and_udp_header_bytes = 28;
constexpr size_t max_flows = 256;

struct Field {
    const char* name;
    double LinkConditions::*value;
    double greatest;
};

constexpr std::array<Field, 4> fields{{{"rtt", &LinkConditions::round_trip_ms, 20'000},
                                       {"jitter", &LinkConditions::jitter_ms, 5'000},
                                       {"loss", &LinkConditions::loss_percent, 100},
                                       {"rate", &LinkConditions::kbit_per_s, 1e7}}};

class Socket {
public:
    Socket() : handle_(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)) {
        enet_socket_set_option(handle_, ENET_SOCKOPT_NONBLOCK, 1);
        widen_buffers(handle_);
    }
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket() { enet_socket_destroy(handle_); }

    ENetSocket handle() const { return handle_; }

    // Calls take(sender, datagram) for each one that is waiting.
    template <class Take>
    void drain(Take&& take) const {
        std::array<uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> data{};
        ENetBuffer buffer{};
        buffer.data = data.data();
        buffer.dataLength = data.size();
        ENetAddress sender{};
        for (int size = 0; (size = enet_socket_receive(handle_, &sender, &buffer, 1)) > 0;) {
            take(sender, Bytes(data.begin(), data.begin() + size));
        }
    }

    void send(const ENetAddress& to, Bytes& datagram) const {
        ENetBuffer buffer{};
        buffer.data = datagram.data();
        buffer.dataLength = datagram.size();
        enet_socket_send(handle_, &to, &buffer, 1);
    }

private:
    ENetSocket handle_;
};

}  // namespace

class LinkSimulator::Relay {
public:
    Relay(const ENetAddress& server, uint32_t seed) : server_(server), random_(seed) {}

    const Socket& front() const { return *front_; }

    void step(const LinkConditions& conditions) {
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
        enet_socket_wait(front_->handle(), &condition, 1);
        const double time_s = now_s();
        front_->drain([&](const ENetAddress& client, Bytes datagram) {
            Flow& flow = flow_of(client, time_s);
            delay({flow.back, server_, std::move(datagram)}, flow.up_free_s, conditions, time_s);
        });
        for (auto& entry : flows_) {
            Flow& flow = entry.second;
            flow.back->drain([&](const ENetAddress&, Bytes datagram) {
                delay({front_, flow.client, std::move(datagram)}, flow.down_free_s, conditions, time_s);
            });
        }
        while (!travelling_.empty() && travelling_.begin()->first <= time_s) {
            Datagram due = std::move(travelling_.extract(travelling_.begin()).mapped());
            due.through->send(due.to, due.bytes);
        }
    }

private:
    // Each client has its own link, and its own socket toward the server.
    struct Flow {
        ENetAddress client{};
        std::shared_ptr<Socket> back = std::make_shared<Socket>();
        double heard_s = 0, up_free_s = 0, down_free_s = 0;
    };

    struct Datagram {
        std::shared_ptr<Socket> through;
        ENetAddress to;
        Bytes bytes;
    };

    Flow& flow_of(const ENetAddress& client, double time_s) {
        if (flows_.size() >= max_flows && !flows_.contains(client.port)) {
            flows_.erase(std::ranges::min_element(flows_, {}, [](const auto& entry) { return entry.second.heard_s; }));
        }
        Flow& flow = flows_[client.port];
        flow.client = client;
        flow.heard_s = time_s;
        return flow;
    }

    // `free_s` is when this direction of the link will have sent all that it holds.
    void delay(Datagram datagram, double& free_s, const LinkConditions& conditions, double time_s) {
        free_s = std::max(free_s, time_s);
        if (free_s > time_s + queue_s || 100 * uniform_(random_) < conditions.loss_percent) return;
        const auto bits = double(8 * (datagram.bytes.size() + ip_and_udp_header_bytes));
        if (conditions.kbit_per_s > 0) free_s += bits / (1e3 * conditions.kbit_per_s);
        const double travel_ms = conditions.round_trip_ms / 2 + conditions.jitter_ms * uniform_(random_);
        travelling_.emplace(free_s + travel_ms / 1e3, std::move(datagram));
    }

    ENetAddress server_;
    std::shared_ptr<Socket> front_ = std::make_shared<Socket>();
    std::map<uint16_t, Flow> flows_;
    std::multimap<double, Datagram> travelling_;  // By when each arrives.
    std::mt19937 random_;
    std::uniform_real_distribution<double> uniform_;
};

Result<LinkConditions> LinkConditions::parse(std::string_view text) {
    LinkConditions conditions;
    std::istringstream items{std::string(text)};
    for (std::string item; std::getline(items >> std::ws, item, ',');) {
        const size_t equals = std::min(item.find('='), item.size());
        const auto* field = std::ranges::find(fields, item.substr(0, equals), &Field::name);
        const char* end = item.data() + item.size();
        if (field == fields.end() || equals + 1 >= item.size() ||
            std::from_chars(&item[equals + 1], end, conditions.*field->value).ptr != end) {
            return fail("\"{}\" is not one of rtt=MS, jitter=MS, loss=PERCENT and rate=KBIT_PER_S", item);
        }
    }
    return conditions.check().map([&] { return conditions; });
}

Result<> LinkConditions::check() const {
    for (const Field& field : fields) {
        if (const Result<> checked = check_range(field.name, this->*field.value, 0, field.greatest, ""); !checked)
            return checked;
    }
    return {};
}

Result<std::unique_ptr<LinkSimulator>> LinkSimulator::start(const Address& server, const LinkConditions& conditions,
                                                            uint32_t seed) {
    const Result<ENetAddress> target = resolve(server), loopback = resolve({.port = 0});
    if (!target || !loopback) return fail(target ? loopback : target);
    auto relay = std::make_unique<Relay>(*target, seed);
    if (enet_socket_bind(relay->front().handle(), &*loopback) != 0)
        return fail("the link simulator cannot open a socket");
    return std::unique_ptr<LinkSimulator>(new LinkSimulator(std::move(relay), conditions));
}

LinkSimulator::LinkSimulator(std::unique_ptr<Relay> relay, const LinkConditions& conditions)
    : relay_(std::move(relay)), conditions_(conditions) {
    ENetAddress bound{};
    enet_socket_get_address(relay_->front().handle(), &bound);
    address_.port = bound.port;
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) relay_->step(this->conditions());
    });
}

LinkSimulator::~LinkSimulator() = default;

LinkConditions LinkSimulator::conditions() const {
    const std::scoped_lock lock(mutex_);
    return conditions_;
}

void LinkSimulator::set_conditions(const LinkConditions& conditions) {
    const std::scoped_lock lock(mutex_);
    conditions_ = conditions;
}

}  // namespace fellwalk
