// A connection to a server, on a thread of its own, so that a slow frame never lengthens the round trip.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "net/messages.hpp"

namespace fellwalk {

struct ConnectionOptions {
    Address server;
    Identity identity;
    std::optional<PublicKey> server_key;  // Without one, the first key seen at this address is trusted and kept.
    std::optional<Address> relay;         // Reach the server through this.
    bool reconnects = true;
    double patience_s = 8;  // How long one attempt may take.
    std::string name;       // If it is empty, the server chooses.
    std::string password;
    bool is_remembered = true;  // As in Hello.
};

// Counts the connections made so far. A message belongs to the one that it was meant for.
using Epoch = int;

struct Joined {
    Epoch epoch;
    Welcome welcome;
};

// The link is down, and the connection is trying again.
struct Dropped {};

// After an Error, nothing more happens.
using ConnectionEvent = std::variant<Joined, Dropped, Error, Snapshot, TileReply, Patches, CommandReply, OutdoorsNews,
                                     AssetPart, Roster, ChatLine>;

class Connection {
public:
    // `deliver` is called on the connection's thread, and must not block.
    Connection(ConnectionOptions options, Hello hello, std::function<void(ConnectionEvent)> deliver);

    // Any thread may call these.
    void send(Epoch epoch, ClientMessage message);
    void set_start(const std::optional<Destination>& start);  // For the next connection.
    uint64_t bytes_received() const { return bytes_received_; }
    double round_trip_s() const { return round_trip_s_; }
    Refusal refusal() const { return refusal_; }  // Why the server sent the Error, if it did.

private:
    // Why one connection ended.
    struct Ending {
        Error error;
        bool worth_retrying;
    };

    void run(const std::stop_token& stop);
    Ending converse(const std::stop_token& stop);
    std::optional<Ending> handle(Host& host, const HostEvent& event);
    std::optional<Ending> greet(Host& host, const Connected& server);
    std::optional<Ending> answer(Host& host, const Challenge& challenge);
    std::optional<Ending> receive(Host& host, ByteSpan bytes);

    ConnectionOptions options_;
    std::function<void(ConnectionEvent)> deliver_;
    PeerId peer_ = 0;
    Epoch epoch_ = 0;
    bool joined_ = false, was_challenged_ = false;
    std::atomic<uint64_t> bytes_received_ = 0;
    std::atomic<Refusal> refusal_ = Refusal::none;
    std::atomic<double> round_trip_s_ = 0;

    std::mutex mutex_;
    Hello hello_;
    std::vector<std::pair<Epoch, ClientMessage>> outbox_;

    std::jthread thread_;
};

}  // namespace fellwalk
