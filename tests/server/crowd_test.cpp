#include "server/crowd.hpp"

#include <random>

#include "client/session/company.hpp"
#include "tests/support/checks.hpp"

namespace fellwalk {
namespace {

constexpr size_t budget_bytes = 250;

// How often the player in seat 0 sees each of the others, in the last 100 of 200 snapshots.
std::map<PlayerId, int> count_sightings(const std::vector<WorldPos>& places) {
    Crowd crowd;
    for (size_t id = 0; id < places.size(); ++id) crowd.move(crowd.add(PlayerId(id + 1)), {places[id]});
    std::map<PlayerId, int> counts;
    for (int snapshot = 0; snapshot < 200; ++snapshot) {
        const Snapshot message{.others = crowd.sight(0, snapshot * 0.05, budget_bytes)};
        REQUIRE(encode(message).size() <= encode(Snapshot{}).size() + budget_bytes);
        for (const Sighting& sighting : message.others) counts[sighting.id - 1] += int(snapshot >= 100);
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

}  // namespace

TEST_CASE("snapshots carry only those nearby, and the nearest most often") {
    const auto counts = count_sightings({{-1, 0, -1}, {5, 0, 5}, {-45, 0, 0}, {0, 0, 300}, {450, 0, 0}, {0, 900, 0}});
    CHECK(counts == std::map<PlayerId, int>{{1, 100}, {2, 33}, {3, 25}});
}

TEST_CASE("among 1,000 on one spot, a snapshot keeps to its budget, and the nearest are all seen") {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> across(-15, 15);
    std::vector<WorldPos> places(1);
    while (places.size() < 1'000) places.push_back({across(random), 0, across(random)});
    const std::map<PlayerId, int> counts = count_sightings(places);
    CHECK(counts.size() == Crowd::max_watched);
    for (PlayerId id = 1; id < places.size(); ++id) {
        if (distance_m(places[id].ground(), {}) < 2.5) CHECK(counts.at(id) >= 30);
    }
}

TEST_CASE(
    "a figure moves smoothly along its path, though a tenth of its snapshots are lost and the rest come unevenly") {
    std::mt19937 random(1);
    Company company;
    const WalkState own{.feet = {1e7, 100, -1e7}};
    double last_x_m = 0;
    for (int frame = 0, sent = 0; frame < 600; ++frame) {
        if (frame == 0 || frame >= 3 * sent + int(random() % 3)) {
            const auto east = int32_t(std::lround(sent * 0.05 * run_m_per_s * CoarsePos::steps_per_m));
            const auto facing = uint8_t(sent % 2 == 0 ? 255 : 1);
            if (random() % 10 != 0 || sent == 0)
                company.receive(Snapshot{0, 0, own, uint32_t(50 * sent), {{2, {east}, facing}}});
            ++sent;
        }
        company.advance(tick_s);
        const OtherPlayer& other = company.others().at(0);
        const double speed = (other.feet.x_m - std::exchange(last_x_m, other.feet.x_m)) / tick_s;
        if (frame < 60) continue;
        REQUIRE(std::abs(speed / run_m_per_s - 1) < 0.25);
        REQUIRE(std::abs(other.speed_m_per_s - run_m_per_s) < 0.5);
        REQUIRE(own.feet.x_m + frame * tick_s * run_m_per_s - other.feet.x_m < 0.35 * run_m_per_s);
        REQUIRE(std::abs(std::remainder(other.facing_degrees, 360)) < 2);
    }
    for (int frame = 0; frame < 120; ++frame) company.advance(tick_s);
    CHECK(company.others().empty());
}

}  // namespace fellwalk
