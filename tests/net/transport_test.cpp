#include <random>

#include "net/link_simulator.hpp"
#include "net/secure/known_servers.hpp"
#include "net/transport/bulk_stream.hpp"
#include "net/transport/host.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"
#include "world/base/clock.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

struct End {
    Identity identity = Identity::generate();
    std::unique_ptr<Host> host;
    PeerId peer = 0;
    std::optional<PublicKey> peer_key;
    std::optional<Parted> parted;
    std::vector<Bytes> received;

    void poll() {
        for (const HostEvent& event : host->poll(1)) {
            peer = event.peer;
            if (const auto* connected = std::get_if<Connected>(&event.what)) peer_key = connected->key;
            if (const auto* message = std::get_if<Received>(&event.what)) received.push_back(message->message);
            if (const auto* gone = std::get_if<Parted>(&event.what)) parted = *gone;
        }
    }
};

struct Pair {
    End server, client;
    std::unique_ptr<LinkSimulator> link;

    explicit Pair(const LinkConditions& conditions = {}, uint32_t version = protocol_version) {
        server.host = must(Host::listen({.port = 0}, server.identity));
        link = must(LinkSimulator::start({.port = server.host->port()}, conditions));
        client.host = must(Host::dial(link->address(), client.identity, version));
        pump([&] { return client.parted || (server.peer_key && client.peer_key); });
    }

    void pump(const std::function<bool()>& done) {
        for (const double deadline_s = now_s() + 120; !done(); client.poll()) {
            REQUIRE(now_s() < deadline_s);
            server.poll();
        }
    }
};

Bytes noise(size_t size) {
    Bytes bytes(size);
    std::ranges::generate(bytes, [random = std::mt19937(size)]() mutable { return uint8_t(random()); });
    return bytes;
}

}  // namespace

TEST_CASE("each side of a connection learns the other's key") {
    const Pair pair;
    CHECK(pair.client.peer_key == pair.server.identity.public_key());
    CHECK(pair.server.peer_key == pair.client.identity.public_key());
}

TEST_CASE("a client of another protocol version is told the server's") {
    const Pair pair({}, protocol_version + 1);
    REQUIRE(pair.client.parted);
    CHECK(pair.client.parted->reason == Parting::other_version);
    CHECK(pair.client.parted->peer_version == protocol_version);
    CHECK(!pair.server.peer_key);
}

TEST_CASE("large messages arrive whole and in order, both ways, over a lossy link") {
    Pair pair({.round_trip_ms = 10, .jitter_ms = 5, .loss_percent = 3});
    const std::vector<Bytes> messages{noise(1), noise(200'000), noise(4'000), noise(3'996)};
    for (End* end : {&pair.server, &pair.client}) {
        end->host->set_max_message_bytes(end->peer, 200'000);
        for (const Bytes& message : messages) end->host->send(end->peer, Channel::bulk, message);
    }
    pair.pump([&] {
        return pair.client.received.size() == messages.size() && pair.server.received.size() == messages.size();
    });
    CHECK(pair.client.received == messages);
    CHECK(pair.server.received == messages);
}

TEST_CASE("a download does not starve movement, through 280 ms and 2% loss") {
    Pair pair({.round_trip_ms = 280, .loss_percent = 2, .kbit_per_s = 2'000});
    pair.client.host->set_max_message_bytes(pair.client.peer, 9'000'000);
    pair.server.host->send(pair.server.peer, Channel::bulk, noise(9'000'000));
    int sent = 0;
    double sent_s = 0;
    pair.pump([&] {
        if (now_s() - sent_s < 0.05) return false;
        sent_s = now_s();
        pair.server.host->send(pair.server.peer, sent < 60 ? Channel::live : Channel::control,
                               Bytes{uint8_t(sent < 60 ? 1 : 2)});
        return ++sent > 60 && std::ranges::count(pair.client.received, Bytes{2}) > 0;
    });
    CHECK(std::ranges::count(pair.client.received, Bytes{1}) >= 52);
    CHECK(pair.server.host->status(pair.server.peer).waiting_bulk_bytes > 0);
}

TEST_CASE("a peer that declares a message over its limit is dropped") {
    Pair pair;
    pair.client.host->send(pair.client.peer, Channel::bulk, noise(5'000));
    pair.pump([&] { return pair.client.parted.has_value(); });
    CHECK(pair.client.parted->reason == Parting::broke_protocol);
    CHECK(pair.server.received.empty());
}

TEST_CASE("the pace rises on a clear link and falls when a queue builds") {
    BulkSender sender;
    sender.push(noise(100'000));
    for (int trip = 1; trip < 20; ++trip) sender.adapt(trip, 0.1);
    CHECK(sender.budget_bytes() == 48'000);
    sender.adapt(20, 0.2);
    CHECK(sender.budget_bytes() == 36'000);
    size_t handed_over = 0;
    while (const std::optional<Bytes> chunk = sender.take_chunk(4'000)) handed_over += chunk->size();
    CHECK(handed_over == 36'000);
}

TEST_CASE("a sealed packet hides its text, and cannot be changed, replayed or moved to another channel") {
    const SessionKey one{1}, other{2};
    PacketCipher sender({one, other}), receiver({other, one});
    const Bytes text(40, 'a'), sealed = sender.seal(Channel::live, text);
    CHECK(std::ranges::count(sealed, 'a') < 8);
    for (size_t index = 0; index < sealed.size(); ++index) {
        Bytes forged = sealed;
        forged[index] ^= 1;
        CHECK(!receiver.open(Channel::live, forged));
    }
    CHECK(!receiver.open(Channel::control, sealed));
    CHECK(!sender.open(Channel::live, sealed));
    CHECK(receiver.open(Channel::live, sealed) == text);
    CHECK(!receiver.open(Channel::live, sealed));
    sender.seal(Channel::control, text);
    CHECK(!receiver.open(Channel::control, sender.seal(Channel::control, text)));
}

TEST_CASE("a key is made once, is readable only by its owner, and is never replaced when damaged") {
    const TempFolder folder;
    const PublicKey key = must(Identity::load_or_create(folder / "keys/user.key")).public_key();
    CHECK(must(Identity::load_or_create(folder / "keys/user.key")).public_key() == key);
    CHECK(std::filesystem::status(folder / "keys/user.key").permissions() == std::filesystem::perms(0600));
    CHECK(must(PublicKey::parse(key.text())) == key);
    must(write_file(folder / "keys/user.key", "nonsense"));
    CHECK(
        mentions(error_of(Identity::load_or_create(folder / "keys/user.key")), "user.key: not an Ed25519 private key"));
}

TEST_CASE("a server's key is pinned on first contact") {
    const TempFolder folder;
    const PublicKey first = Identity::generate().public_key(), second = Identity::generate().public_key();
    must(check_known_server(folder / "known", {"a", 1}, first));
    must(check_known_server(folder / "known", {"a", 1}, first));
    must(check_known_server(folder / "known", {"a", 2}, second));
    CHECK(mentions(error_of(check_known_server(folder / "known", {"a", 1}, second)), "the key of a:1 has changed"));
}

}  // namespace fellwalk
