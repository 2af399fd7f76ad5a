#include "server/tile_service.hpp"
#include "tests/server/raw_client.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/visit.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

TEST_CASE("the server answers in order, refuses implausible tiles without making them, and confirms a held one") {
    const ServedWorld world;
    RawClient client(world);
    const Hash held = must(world.open()->load({1, 0, 0})).packed.hash;
    client.say(TileRequests{{{{2, 0, 0}}, {{0, 500, 0}}, {{12, 0, 0}}, {{1, 0, 0}, held}, {{0, 1, 1}, {}, true}}});
    client.pump([&] { return client.replies.size() == 5; });
    CHECK(!std::get<PackedTile>(client.replies[0].answer).even_heights.bytes.empty());
    CHECK(std::get<TileRefusal>(client.replies[1].answer) == TileRefusal::implausible);
    CHECK(std::get<TileRefusal>(client.replies[2].answer) == TileRefusal::implausible);
    CHECK(std::holds_alternative<TileUnchanged>(client.replies[3].answer));
    CHECK(std::get<PackedTile>(client.replies[4].answer).even_heights.bytes.empty());
    CHECK(!world.open()->tiles().find({0, 500, 0}));
}

TEST_CASE("a client that overfills its queue, or talks nonsense, is dropped, and others play on") {
    const ServedWorld world;
    Visit bystander(world);
    RawClient greedy(world), garbled(world);
    for (int row = 0; row < 10; ++row) {
        TileRequests batch;
        for (int x = 0; x < int(max_requests_per_message); ++x) batch.requests.push_back({{0, x % 8, row}});
        greedy.say(batch);
    }
    garbled.host->send(garbled.peer, Channel::control, Bytes{99, 1, 2});
    for (RawClient* client : {&greedy, &garbled}) {
        client->pump([&] { return client->parted.has_value(); });
        CHECK(client->parted->reason == Parting::broke_protocol);
    }
    bystander.settle();
    CHECK(bystander.matches(world));
}

TEST_CASE("an allowance gives its burst, and then only its rate") {
    Allowance allowance(10, 5);
    int taken = 0;
    for (int moment = 0; moment <= 2'000; ++moment) taken += int(allowance.take(1, 100 + moment / 1e3));
    CHECK((taken == 24 || taken == 25));
}

TEST_CASE("requests for one tile share a job, and a job that nobody holds never runs") {
    const ServedWorld world;
    std::vector<std::unique_ptr<WorldFile>> connections;
    connections.push_back(world.open());
    TileService service(std::move(connections));
    const auto first = service.request({0, 0, 0}, Urgency::view);
    CHECK(service.request({0, 0, 0}, Urgency::underfoot) == first);
    for (int x = 1; x <= 300; ++x) service.request({0, x, 0}, Urgency::view);
    const auto last = service.request({0, 0, 1}, Urgency::view);
    while (last->result() == nullptr) std::this_thread::yield();
    CHECK(service.jobs_run() < 100);

    service.invalidate({0, 0, 0});
    CHECK(first->is_stale());
    CHECK(service.request({0, 0, 0}, Urgency::view) != first);
}

}  // namespace fellwalk
