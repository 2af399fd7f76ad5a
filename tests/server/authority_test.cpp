#include <rapidcheck.h>

#include "server/player.hpp"
#include "tests/server/raw_client.hpp"

namespace fellwalk {
namespace {

std::vector<std::unique_ptr<WorldFile>> one_connection(const ServedWorld& world) {
    std::vector<std::unique_ptr<WorldFile>> connections;
    connections.push_back(world.open());
    return connections;
}

// A player who may not fly, on a clock of the test's own.
struct Trial {
    Player player;
    double time_s = 100;
    Snapshot latest;

    Trial(const WorldInfo& world, TileService& tiles, const Player::Start& start)
        : player(world.shape, tiles, start, 0) {
        while (!player.has_landed()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            pass(0);
        }
    }

    void pass(double seconds) {
        must(player.advance(time_s += seconds, stock_outdoors()));
        latest = player.take_snapshot(time_s).value_or(latest);
    }

    void flood(WalkInput input) {
        player.receive({latest.journey, latest.next_tick, std::vector(max_inputs_per_message, input)});
    }
};

struct Field {
    ServedWorld served;
    WorldInfo world = served.open()->info();
    TileService tiles{one_connection(served)};
    GroundPos middle{64, 64};  // Of a tile, so that no other need be waited for.
};

}  // namespace

TEST_CASE_FIXTURE(Field, "whatever a client sends, it gets no further than a runner, and never leaves the ground far") {
    CHECK(rc::check([&] {
        Trial trial(world, tiles, Destination{middle});
        const WorldPos start = trial.player.state().feet;
        const double began_s = trial.time_s;
        for (const uint32_t bits :
             *rc::gen::container<std::vector<uint32_t>>(40, rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()))) {
            if (bits % 7 == 0) trial.player.teleport({trial.latest.journey + 1, {{5'000, 5'000}, 900}});
            if (bits % 5 != 0) trial.flood({int8_t(bits >> 8), 127, int8_t(bits >> 16), true, bits % 2 == 0, true});
            trial.pass((bits >> 24) / 5e3);
            const double seconds = trial.time_s - began_s;
            RC_ASSERT(distance_m(trial.player.place(), middle) <= 1.001 * run_m_per_s * seconds + 1e-9);
            RC_ASSERT(trial.player.state().feet.y_m <= start.y_m + 2 + max_walkable_slope * run_m_per_s * seconds);
        }
    }));
}

TEST_CASE_FIXTURE(Field, "sending inputs faster gains no ticks, and holding them back gives no dash") {
    Trial trial(world, tiles, Destination{middle});
    const auto ticks_in = [&](int milliseconds) {
        const uint32_t before = trial.latest.next_tick;
        for (int moment = 0; moment < milliseconds; ++moment) {
            trial.flood({});
            trial.pass(0.001);
        }
        return trial.latest.next_tick - before;
    };
    const uint32_t hurried = ticks_in(10'000);
    CHECK((hurried >= 595 && hurried <= 601));
    ticks_in(1);
    trial.pass(3);
    CHECK(ticks_in(250) < ticks_per_second * 0.65);
}

TEST_CASE_FIXTURE(Field, "a player who stops sending in mid-air falls all the same") {
    const WorldPos ground = Trial(world, tiles, Destination{middle}).player.state().feet;
    Trial trial(world, tiles, WalkState{.feet = {ground.x_m, ground.y_m + 30, ground.z_m}, .on_ground = false});
    for (int moment = 0; moment < 500; ++moment) trial.pass(0.01);
    CHECK(trial.player.state().feet.y_m < ground.y_m + 2);
}

TEST_CASE_FIXTURE(Field, "an honest client that jumps after a long wait is never corrected") {
    Trial trial(world, tiles, Destination{middle});
    TilePyramid ground(world.shape);
    ground.insert(must(served.open()->read({0, 0, 0})));
    WalkState predicted = trial.player.state();
    trial.pass(10);
    for (uint32_t tick = 0; tick < 300; tick += 6) {
        const std::vector inputs(6, WalkInput{.east = 20, .jump = true});
        for (const WalkInput input : inputs) {
            predicted = step_walk(predicted, input, ground).value();
            trial.pass(tick_s);
        }
        trial.player.receive({0, tick, inputs});
        trial.pass(0);
        REQUIRE(trial.player.state() == predicted);
    }
}

TEST_CASE("a runner who turns and jumps is not corrected, on a clean link or at 150 ms with 5% loss") {
    const ServedWorld world({}, {});
    for (const LinkConditions link : {LinkConditions{}, LinkConditions{.round_trip_ms = 150, .loss_percent = 5}}) {
        Visit visit(world, {.link = link});
        visit.run_ticks(1);
        const double began_s = now_s();
        for (int leg = 0; leg < 8; ++leg)
            visit.run_ticks(20, {int8_t(127 * std::cos(leg)), 0, int8_t(127 * std::sin(leg)), true, leg % 4 < 2});
        // On a machine so busy that the client stands still in mid-air, the server rightly brings it down.
        const bool kept_pace = now_s() - began_s < visit.ticks_run * tick_s + 0.4;
        visit.run_until([&] { return visit.session.player().state().on_ground; });
        visit.settle();
        MESSAGE("largest correction at ", link.round_trip_ms, " ms: ", visit.session.player().largest_correction_m(),
                " m");
        if (kept_pace) CHECK(visit.session.player().largest_correction_m() == 0);
        CHECK(visit.session.last_snapshot()->state == visit.session.player().state());
    }
}

TEST_CASE("reconnecting ignores the start that a stranger claims, and closes their old connection") {
    const ServedWorld world({}, {});
    const Identity stranger = Identity::generate();
    RawClient first(world, {.visit = 7}, stranger);
    first.say(Inputs{0, 0, std::vector(20, WalkInput{.east = 127, .jump = true})});
    first.pump([&] { return first.snapshot->next_tick == 20; });
    const RawClient second(world, {.start = Destination{{9'000, 9'000}}, .visit = 7}, stranger);
    CHECK(distance_m(second.snapshot->state.feet.ground(), first.snapshot->state.feet.ground()) < 3);
    first.pump([&] { return first.parted.has_value(); });
}

TEST_CASE("an editor may fly until they are no longer one") {
    const ServedWorld world({}, {});
    const Identity editor = Identity::generate();
    world.edit_file(AddEditor{{editor.public_key()}});
    Visit owner(world, {.identity = world.owner});
    must(owner.command(ListEditors{}));
    RawClient client(world, {.start = Destination{{64, 64}, 3'000}}, editor);
    CHECK(client.snapshot->state.feet.y_m == 3'000);
    must(owner.command(RemoveEditor{editor.public_key()}));
    client.say(Inputs{0, 0, std::vector(5, WalkInput{.up = 127, .fly = true})});
    client.pump([&] { return client.snapshot->next_tick == 5; });
    CHECK(client.snapshot->state.feet.y_m < 3'000);
}

}  // namespace fellwalk
