#include "net/messages.hpp"

#include <rapidcheck.h>

#include "net/link_simulator.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"

namespace fellwalk {
namespace {

std::vector<ClientMessage> client_messages() {
    const Hash hash = hash_of(Bytes{1});
    const std::vector<Edit> edits{Brush{BrushKind::flatten, {1, -2}, 3, 4, 0.5, 6, 2, 7},
                                  Stamp{{1, 2}, 3, 4, Grid<uint16_t>({0, 0, 2, 1}, 999)}, Road{{{1, 2}, {3, 4}}},
                                  ImageEdit{{1, 2, 3}, 1, {{5, Rgba{1, 2, 3, 4}}}}};
    std::vector<ClientMessage> messages{Hello{true, Destination{{1e7, -3}, 40}, "Ann", hash, 8},
                                        AssetRequest{hash, 3},
                                        Say{"hello"},
                                        Teleport{7, {{5, 6}}},
                                        Inputs{1, 9, {{-127, 3, 4, true, false, true}, {}}},
                                        TileRequests{{{{3, -4, 5}, hash, true}, {}}},
                                        TileReleases{{{1, 2, 3}}}};
    for (const Command& command : std::vector<Command>{
             ApplyEdits{edits, 5}, Undo{}, Redo{}, Revert{4}, ReadLog{}, ListEditors{}, AddEditor{{{}, "name"}},
             RemoveEditor{}, ChangeOutdoors{stock_outdoors(), stock_outdoors(), true, {{{1, 2}}}},
             SetRules{PasswordHash{hash, hash}, false, 9, true, "hi"}, ListPlayers{}, Kick{"who", true, "why"},
             Unban{"who"}}) {
        messages.emplace_back(CommandRequest{command});
    }
    return messages;
}

std::vector<ServerMessage> server_messages() {
    const Tile before = make_tile(FormulaSource(endless_shape, [](double, double) { return 0.0; }), {});
    const Tile after = make_tile(FormulaSource(endless_shape, [](double x, double) { return x == 3 ? 1.0 : 0.0; }), {});
    return {Welcome{{9, finite_shape(300), {{1, 2}, 90}, "test", 4}, true, false},
            Failure{"why", Refusal::banned},
            OutdoorsNews{stock_outdoors(), 5},
            AssetPart{{}, 1, 2, {3, 4}},
            Challenge{},
            Roster{{{1, "Ann", true}}, {{2}}},
            ChatLine{"Ann", "hello"},
            Snapshot{1, 2, {{3, 4, 5}, -6, false}, 7, {{8, {-9, 1, 2}, 255, Gait::flying, 250}}},
            TileReply{{}, pack_tile(after)},
            TileReply{{}, TileUnchanged{{1, 2, 3, 4}}},
            TileReply{{}, TileRefusal::implausible},
            Patches{3, {make_patch(before, after)}, {{1, 1, 1}}},
            CommandReply{Outcome{1, 2, 3, {{1, 2, "who", "what"}}, {{}}, true, true, {{}}}},
            CommandReply{Failure{"no"}}};
}

template <class Message, class Decode>
void check_round_trips(const std::vector<Message>& messages, Decode decode) {
    for (const Message& message : messages) {
        Bytes bytes = encode(message);
        CHECK(encode(decode(bytes).value()) == bytes);
        for (size_t size = 0; size < bytes.size(); ++size) REQUIRE(!decode(ByteSpan(bytes).first(size)));
        CHECK(rc::check([&] {
            // Whatever a damaged message turns into is within its own limits, or it could not be written again.
            Bytes damaged = bytes;
            damaged[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()))] =
                *rc::gen::resize(100, rc::gen::arbitrary<uint8_t>());
            const auto decoded = decode(damaged);
            if (decoded) RC_ASSERT(!encode(*decoded).empty());
        }));
        bytes.push_back(0);
        CHECK(!decode(bytes));
    }
}

}  // namespace

TEST_CASE("every message survives a round trip, and none parses when cut short or padded") {
    check_round_trips(client_messages(), decode_client_message);
    check_round_trips(server_messages(), decode_server_message);
}

TEST_CASE("the largest control and live messages fit one datagram") {
    const TileKey far{max_level, -max_tile_index, -max_tile_index};
    CHECK(encode(TileRequests{std::vector(max_requests_per_message, TileRequest{far, Hash{}, true})}).size() <=
          max_datagram_message_bytes);
    CHECK(encode(
              Inputs{~0U, ~0U, std::vector(max_inputs_per_message, WalkInput{-128, -128, -128, true, true, true, 255})})
              .size() <= max_datagram_message_bytes);
    CHECK(encode(Failure{std::string(9'999, 'x')}).size() <= max_datagram_message_bytes);
}

TEST_CASE("a count larger than the bytes behind it, or a NaN, is refused") {
    CHECK(!decode_client_message(Bytes{10, 0, 0xc0, 0x9a, 0x0c}));
    CHECK(encode(Teleport{1, {{std::nan(""), 0}}}).empty());
}

TEST_CASE("a peer's text cannot carry control characters") {
    CHECK(std::get<Failure>(decode_server_message(encode(Failure{"a\x1b[2J\nb"})).value()).reason == "a?[2J?b");
    CHECK(printable("Zo\u00eb \u5c71 \U0001f3d4") == "Zo\u00eb \u5c71 \U0001f3d4");
    // An overlong newline, a C1 control, a reversal of direction, a surrogate, and a character cut short.
    for (const Bytes& bad :
         std::vector<Bytes>{{0xc0, 0x8a}, {0xc2, 0x9b}, {0xe2, 0x80, 0xae}, {0xed, 0xa0, 0x80}, {0xe5, 0xb1}})
        CHECK(printable({bad.begin(), bad.end()}) == std::string(bad.size(), '?'));
    CHECK(rc::check([](const std::string& text) { RC_ASSERT(printable(printable(text)) == printable(text)); }));
}

TEST_CASE("addresses and link conditions are read as typed, or refused with the reason") {
    CHECK(must(Address::parse("fell://Example.ORG:99/")).text() == "example.org:99");
    CHECK(must(Address::parse("localhost")).port == default_port);
    for (const char* wrong : {"", ":5", "a:b", "a:70000", "../x:1", "[::1]:5"}) CHECK(!Address::parse(wrong));
    CHECK(must(LinkConditions::parse("rtt=100, loss=2.5")).loss_percent == 2.5);
    CHECK(mentions(error_of(LinkConditions::parse("loss=200")), "from 0 to 100"));
    CHECK(mentions(error_of(LinkConditions::parse("lag=3")), "\"lag=3\""));
}

}  // namespace fellwalk
