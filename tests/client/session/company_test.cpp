#include "client/session/venue.hpp"
#include "server/gate.hpp"
#include "tests/server/raw_client.hpp"

namespace fellwalk {
namespace {

// Runs until the session is playing, or has failed.
Refusal refusal_of(const ServedWorld& world, const VisitOptions& options) {
    Visit visit(world, options);
    try {
        visit.run_until([&] { return visit.session.has_joined(); });
    } catch (const std::exception&) {
        REQUIRE(visit.session.refusal() != Refusal::none);
    }
    return visit.session.refusal();
}

ChatLine next_line_from(Visit& visit, const std::string& speaker) {
    std::optional<ChatLine> found;
    visit.run_until([&] {
        for (const ChatLine& line : visit.session.take_chat()) {
            if (line.speaker == speaker && !found) found = line;
        }
        return found.has_value();
    });
    return found.value();
}

}  // namespace

TEST_CASE("two players see each other by name, talk, and notice when one leaves") {
    const ServedWorld world({}, {.rules = {.sets_greeting = true, .greeting = "Mind the bog"}});
    Visit ann(world, {.name = "Ann"});
    CHECK(next_line_from(ann, "").text == "Mind the bog");
    {
        Visit other(world, {.name = " ann "});
        other.run_ticks(20, {.east = 127, .facing = 64});
        other.settle();
        ann.run_until([&] {
            const std::vector<OtherPlayer>& seen = ann.session.others();
            return seen.size() == 1 && seen[0].name == "ann 2" &&
                   distance_m(seen[0].feet.ground(), other.feet().ground()) < 0.02;
        });
        CHECK(ann.session.others()[0].facing_degrees == 90);
        CHECK(ann.session.others()[0].id == other.session.welcome().id);
        CHECK(ann.session.players().size() == 2);

        must(other.session.say("%s {} <b>grüezi</b>"));
        CHECK(next_line_from(ann, "ann 2").text == "%s {} <b>grüezi</b>");
        CHECK(mentions(error_of(other.session.say("  ")), "empty"));
    }
    CHECK(next_line_from(ann, "").text == "ann 2 left");
    CHECK(ann.session.players().size() == 1);
}

TEST_CASE("a malformed name is refused, and a malformed or hurried line reaches nobody") {
    const ServedWorld world;
    for (const std::string& name : {std::string(33, 'a'), std::string(" "), std::string("a\nb"), std::string("\xff")})
        CHECK(RawClient(world, {.name = name}).failure.value().refusal == Refusal::bad_name);

    RawClient talker(world);
    const double began_s = now_s();
    for (const std::string& text : {std::string(241, 'a'), std::string(), std::string("\x1b[2J")})
        talker.say(Say{text});
    for (int line = 0; line < 50; ++line) talker.say(Say{"hello"});
    talker.pump([&] { return talker.chat.size() == 53; });
    for (int line = 0; line < 3; ++line) CHECK(talker.chat[line].text.starts_with("Not sent"));
    const auto heard = double(std::ranges::count(talker.chat, "hello", &ChatLine::text));
    CHECK((heard >= 5 && heard <= 5 + now_s() - began_s));
}

TEST_CASE(
    "a player returns to where they left, facing the same way, even after a script has run or the server restarts") {
    ServedWorld world({}, {});
    const VisitOptions options{.identity = Identity::generate()};
    WorldPos left;
    {
        Visit first(world, options);
        first.run_ticks(30, {.east = 127, .facing = 64});
        first.run_ticks(30, {.facing = 64});
        first.settle();
        left = first.feet();
    }
    {
        Visit script(world, {.identity = options.identity, .is_remembered = false});
        script.settle();
        CHECK(script.feet().ground() == script.session.welcome().world.spawn.place);
        script.run_ticks(20, {.south = 127});
        script.settle();
    }
    for (int visit = 0; visit < 2; ++visit) {
        Visit again(world, options);
        again.settle();
        CHECK(again.feet() == left);
        CHECK(again.session.welcome().heading_degrees == 90);
        world.restart();
    }
    CHECK(left.ground() != world.open()->info().spawn.place);
}

TEST_CASE("a password is asked of everyone but editors, is not stored, and cannot be guessed quickly") {
    ServedWorld world;
    const PasswordHash password = PasswordHash::of("wet heather");
    world.edit_file(SetRules{password});
    world.restart();
    CHECK(refusal_of(world, {}) == Refusal::needs_password);
    CHECK(refusal_of(world, {.password = "dry heather"}) == Refusal::wrong_password);
    CHECK(refusal_of(world, {.password = "wet heather"}) == Refusal::none);
    CHECK(refusal_of(world, {.identity = world.owner}) == Refusal::none);
    CHECK(RawClient(world, {.proof = password.digest}).failure.value().refusal == Refusal::wrong_password);
    world.server.reset();
    CHECK(text_of(world.file).find("heather") == std::string::npos);

    Gate gate({}, {password}, 10);
    const Hello right{.proof = prove_password("wet heather", password.salt)};
    for (int guess = 0; guess < 5; ++guess) CHECK(gate.judge({}, {.proof = Hash{}}, 0, 100));
    CHECK(gate.judge({}, right, 0, 101));
    CHECK(!gate.judge({.address = 2}, right, 0, 101));
    CHECK(!gate.judge({}, right, 0, 111));
}

TEST_CASE("a full server says so, but lets an editor in, who can raise the cap") {
    const ServedWorld world({}, {.rules = {.max_players = 1}});
    const RawClient first(world);
    CHECK(refusal_of(world, {}) == Refusal::full);
    Visit owner(world, {.identity = world.owner});
    CHECK(must(owner.command(SetRules{.max_players = HouseRules{}.max_players})).rules == HouseRules{});
    CHECK(refusal_of(world, {}) == Refusal::none);
}

TEST_CASE("a kicked player may come back and a banned one may not, and only an editor can do either") {
    ServedWorld world;
    const Identity rowdy = Identity::generate();
    Visit owner(world, {.identity = world.owner, .name = "Owner"}), stranger(world);
    RawClient first(world, {.name = "Rowdy"}, rowdy);
    CHECK(mentions(error_of(stranger.command(Kick{"Rowdy"})), "not an editor"));
    CHECK(mentions(error_of(owner.command(Kick{"Nobody"})), "no player"));
    CHECK(mentions(error_of(owner.command(Kick{"Owner", true})), "is an editor"));
    CHECK(std::ranges::count(must(owner.command(ListPlayers{})).players, true, &KnownPlayer::is_present) == 3);
    must(owner.command(Kick{"rowdy", false, "too loud"}));
    first.pump([&] { return first.failure.has_value(); });
    CHECK(first.failure->refusal == Refusal::kicked);
    CHECK(mentions(first.failure->reason, "too loud"));

    RawClient second(world, {.name = "Quiet"}, rowdy);
    REQUIRE(!second.failure);
    world.edit_file(Kick{rowdy.public_key().text(), true});
    second.pump([&] { return second.failure.has_value(); });
    world.restart();
    CHECK(refusal_of(world, {.identity = rowdy}) == Refusal::banned);
    world.edit_file(Unban{"Quiet"});
    world.restart();
    CHECK(refusal_of(world, {.identity = rowdy}) == Refusal::none);
}

TEST_CASE("a hosted game keeps its key and its password, and only a game played alone lets everyone fly") {
    ServedWorld world;
    setenv("XDG_CONFIG_HOME", (world.folder / "config").c_str(), 1);
    const auto join = [&](const Venue& venue) {
        world.settings.listen = venue.connection.server;
        return RawClient(world, {.start = Destination{{64, 64}}});
    };
    const Venue alone = must(Venue::open({.world = world.file}));
    CHECK(alone.invitations.empty());
    CHECK(join(alone).snapshot->state.feet.ground() == GroundPos{64, 64});

    const Venue open = must(Venue::open({.world = world.file, .host = Address{.port = 0}}));
    CHECK(open.invitations.at(0).text() == open.local_server->address().text());
    CHECK(join(open).snapshot->state.feet.ground() != GroundPos{64, 64});

    const Venue locked = must(Venue::open({.world = world.file, .password = "x", .host = Address{.port = 0}}));
    CHECK(locked.connection.server_key == open.connection.server_key);
    world.server_identity = must(Identity::of_server());
    world.settings.listen = locked.connection.server;
    CHECK(refusal_of(world, {}) == Refusal::needs_password);
    CHECK(mentions(error_of(Venue::open({.world = world.file, .name = "a\tb"})), "plain"));
}

}  // namespace fellwalk
