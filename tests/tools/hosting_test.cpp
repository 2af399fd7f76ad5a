#include <nlohmann/json.hpp>

#include "tests/support/programs.hpp"

namespace fellwalk {
namespace {

struct Hosting : Terminal {
    Hosting() { ok("fellwalk-world create w.fell --generator diamond-square --size 512"); }
};

}  // namespace

TEST_CASE_FIXTURE(Hosting, "more bots than one address is allowed join on loopback, walk, and keep to the budget") {
    const ServerProcess server(folder, "w.fell");
    const auto figures = nlohmann::json::parse(
        ok("fellwalk-bots --players 70 --seconds 2 --one-spot --at-once --json --connect " + server.address));
    CHECK(figures["connected"] == 70);
    CHECK(figures["dropped"] == 0);
    CHECK(figures["snapshots_received_share"] > 0);
    CHECK(figures["input_ack_p99_ms"] > 0);
    CHECK(figures["mean_speed_m_per_s"] > 0);
    CHECK(figures["others_per_snapshot"] > 5);
    CHECK(figures["snapshot_bytes_per_s_max"] <= 8'000);
}

TEST_CASE_FIXTURE(Hosting, "the tool sets a running server's rules, lists its players and bans one") {
    const ServerProcess server(folder, "w.fell --allow-flight");
    const std::string bot = "fellwalk-bots --players 1 --tiles --connect " + server.address;
    CHECK(mentions(ok("fellwalk-world rules " + server.url + " --password heather --greeting Hello"), "Hello"));
    CHECK(mentions(run_in(folder, bot).err, "needs a password"));

    const Background playing(folder, bot + " --seconds 600 --password heather");
    playing.await("joined");
    CHECK(mentions(ok("fellwalk-world players " + server.url), "here"));
    ok("fellwalk-world ban " + server.url + " 'bot 1' --reason spam");
    CHECK(mentions(playing.await("banned"), "spam"));
    CHECK(mentions(ok("fellwalk-world players w.fell"), "banned"));
    CHECK(mentions(refusal("fellwalk-world kick w.fell nobody"), "no player"));
    CHECK(run_in(folder, "fellwalk-world rules w.fell --max-players 0").status == 2);
}

}  // namespace fellwalk
