#include "client/session/connection.hpp"

#include <condition_variable>
#include <random>

#include "net/secure/known_servers.hpp"
#include "world/base/clock.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {
namespace {

constexpr int poll_ms = 2;
constexpr std::chrono::milliseconds retry_pause{300};

Hello introduce(Hello hello, const ConnectionOptions& options) {
    std::random_device device;
    hello.visit = std::uniform_int_distribution<int64_t>(1)(device);
    hello.name = options.name.substr(0, max_text_bytes);
    hello.is_remembered = options.is_remembered;
    return hello;
}

}  // namespace

Connection::Connection(ConnectionOptions options, Hello hello, std::function<void(ConnectionEvent)> deliver)
    : options_(std::move(options)),
      deliver_(std::move(deliver)),
      hello_(introduce(std::move(hello), options_)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Connection::send(Epoch epoch, ClientMessage message) {
    const std::scoped_lock lock(mutex_);
    outbox_.emplace_back(epoch, std::move(message));
}

void Connection::set_start(const std::optional<Destination>& start) {
    const std::scoped_lock lock(mutex_);
    hello_.start = start;
}

void Connection::run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        const Ending ending = converse(stop);
        if (!ending.worth_retrying || !options_.reconnects || epoch_ == 0) return deliver_(ending.error);
        if (std::exchange(joined_, false)) deliver_(Dropped{});
        std::unique_lock lock(mutex_);
        std::condition_variable_any().wait_for(lock, stop, retry_pause, [] { return false; });
    }
}

Connection::Ending Connection::converse(const std::stop_token& stop) {
    const Result<std::unique_ptr<Host>> dialled =
        Host::dial(options_.relay.value_or(options_.server), options_.identity);
    if (!dialled) return {dialled.error(), true};
    Host& host = **dialled;
    const uint64_t earlier_bytes = bytes_received_;
    for (const double deadline_s = now_s() + options_.patience_s;
         !stop.stop_requested() && (joined_ || now_s() < deadline_s);) {
        std::unique_lock lock(mutex_);
        const auto outgoing = std::exchange(outbox_, {});
        lock.unlock();
        for (const auto& [epoch, message] : outgoing) {
            if (joined_ && epoch == epoch_) fellwalk::send(host, peer_, message);
        }
        const std::vector<HostEvent> events = host.poll(poll_ms);
        bytes_received_ = earlier_bytes + host.bytes_received();
        round_trip_s_ = host.status(peer_).round_trip_s;
        for (const HostEvent& event : events) {
            if (const std::optional<Ending> ending = handle(host, event)) return *ending;
        }
    }
    return {{fmt::format("cannot reach a Fellwalk server at {}", options_.server.text())}, true};
}

std::optional<Connection::Ending> Connection::handle(Host& host, const HostEvent& event) {
    peer_ = event.peer;
    if (const auto* connected = std::get_if<Connected>(&event.what)) return greet(host, *connected);
    if (const auto* received = std::get_if<Received>(&event.what)) return receive(host, received->message);
    const auto& parted = std::get<Parted>(event.what);
    const std::string server = options_.server.text();
    switch (parted.reason) {
        case Parting::other_version:
            return Ending{
                {fmt::format("the server at {} speaks protocol version {}, and this program speaks version {}", server,
                             parted.peer_version, protocol_version)},
                false};
        case Parting::broke_protocol:
            return Ending{{fmt::format("the connection to {} broke the protocol", server)}, true};
        case Parting::shutting_down:
            return Ending{{fmt::format("the server at {} has shut down", server)}, true};
        default:
            return Ending{{fmt::format("lost the connection to {}", server)}, true};
    }
}

std::optional<Connection::Ending> Connection::greet(Host& host, const Connected& server) {
    if (!options_.server_key) {
        const Result<> known = check_known_server(config_folder() / "known_servers", options_.server, server.key);
        if (!known) return Ending{known.error(), false};
    } else if (server.key != *options_.server_key) {
        return Ending{{fmt::format("the server at {} has an unexpected key", options_.server.text())}, false};
    }
    was_challenged_ = false;
    host.set_max_message_bytes(peer_, max_server_message_bytes);
    const std::scoped_lock lock(mutex_);
    fellwalk::send(host, peer_, hello_);
    return std::nullopt;
}

std::optional<Connection::Ending> Connection::answer(Host& host, const Challenge& challenge) {
    if (options_.password.empty() || std::exchange(was_challenged_, true)) {
        refusal_ = Refusal::needs_password;
        return Ending{{fmt::format("the server at {} needs a password", options_.server.text())}, false};
    }
    const Hash proof = prove_password(options_.password, challenge.salt);
    const std::scoped_lock lock(mutex_);
    Hello hello = hello_;
    hello.proof = proof;
    fellwalk::send(host, peer_, hello);
    return std::nullopt;
}

std::optional<Connection::Ending> Connection::receive(Host& host, ByteSpan bytes) {
    std::optional<ServerMessage> message = decode_server_message(bytes);
    if (!message)
        return Ending{{fmt::format("the server at {} sent a message that does not parse", options_.server.text())},
                      false};
    return std::visit(
        [&]<class Kind>(Kind& kind) -> std::optional<Ending> {
            if constexpr (std::is_same_v<Kind, Failure>) {
                refusal_ = kind.refusal;
                return Ending{{kind.reason}, false};
            } else if constexpr (std::is_same_v<Kind, Challenge>) {
                return answer(host, kind);
            } else if constexpr (std::is_same_v<Kind, Welcome>) {
                if (!std::exchange(joined_, true)) deliver_(Joined{++epoch_, std::move(kind)});
            } else if (joined_) {  // A snapshot can overtake the Welcome.
                deliver_(std::move(kind));
            }
            return std::nullopt;
        },
        *message);
}

}  // namespace fellwalk
