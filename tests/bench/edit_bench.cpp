// fellwalk-edit-bench: what an edit costs a player who is watching it, and how that grows.
#include "server/editing.hpp"
#include "tests/bench/bench_program.hpp"
#include "tests/support/visit.hpp"

namespace fellwalk {
namespace {

constexpr double radius_m = 16;

// A second client that only edits. It goes to and fro across the watcher's view, 60 m ahead of them.
class Painter {
public:
    explicit Painter(Game& watcher)
        : connection_(watcher.venue().connection, {.is_player = false}, [](const ConnectionEvent&) {}) {
        const glm::vec3 ahead = direction_of(watcher.look.heading_degrees, 0);
        centre_ = {watcher.camera().eye.x_m + 60 * ahead.x, watcher.camera().eye.z_m + 60 * ahead.z};
        across_ = {-ahead.z, ahead.x};
    }

    void dab() {
        const double along_m = 30 * std::sin(++count_ / 8.0);
        const Brush brush{count_ % 2 == 0 ? BrushKind::raise : BrushKind::lower,
                          {centre_.x_m + along_m * across_.x_m, centre_.z_m + along_m * across_.z_m},
                          radius_m,
                          1};
        connection_.send(1, CommandRequest{ApplyEdits{{brush}}});
    }

private:
    Connection connection_;
    GroundPos centre_, across_;
    int count_ = 0;
};

double mean_frame_ms(Game& game, double seconds, Painter* painter) {
    int frames = 0;
    const double start_s = now_s();
    for (double elapsed_s = 0, next_dab_s = start_s; now_s() - start_s < seconds; ++frames) {
        for (; painter != nullptr && now_s() >= next_dab_s; next_dab_s += 0.05) painter->dab();
        elapsed_s = run_frame(game, elapsed_s);
    }
    return 1e3 * (now_s() - start_s) / frames;
}

void watch_strokes() {
    const TempFolder folder;
    const Background server = serve_new_world(folder);
    const std::unique_ptr<Game> game = join_game(server);
    Painter painter(*game);
    mean_frame_ms(*game, 1, nullptr);

    std::vector<float> delays_ms, bytes;
    for (int64_t revision = 1; revision <= 40; ++revision) {
        const double start_s = now_s();
        const uint64_t bytes_before = game->session().bytes_received();
        painter.dab();
        while (game->session().progress().revision < revision) run_frame(*game, tick_s);
        delays_ms.push_back(float(1e3 * (now_s() - start_s)));
        bytes.push_back(float(game->session().bytes_received() - bytes_before));
        mean_frame_ms(*game, 0.3, nullptr);
    }
    fmt::print(
        "A stroke of radius {} m is on the other screen after {:.0f} ms (at worst {:.0f}), for {:.0f} bytes (at worst "
        "{:.0f})\n",
        radius_m, percentile(delays_ms, 0.5), percentile(delays_ms, 1), percentile(bytes, 0.5), percentile(bytes, 1));

    constexpr int rounds = 8;
    double quiet_ms = 0, edited_ms = 0;
    for (int round = 0; round < rounds; ++round) {
        edited_ms += mean_frame_ms(*game, 1.5, &painter) / rounds;
        mean_frame_ms(*game, 0.4, nullptr);
        quiet_ms += mean_frame_ms(*game, 1.5, nullptr) / rounds;
    }
    fmt::print("A frame takes {:.1f} ms, and {:.1f} ms at 20 strokes a second: {:.2f} times as long\n", quiet_ms,
               edited_ms, edited_ms / quiet_ms);
}

void cost_by_area_and_history() {
    const ServedWorld world = default_world();
    const std::unique_ptr<WorldFile> file = world.open();
    int count = 0;
    const auto median_ms = [&](double brush_m, int strokes) {
        std::vector<float> times_ms;
        for (int stroke = 0; stroke < strokes; ++stroke, ++count) {
            const double start_s = now_s();
            const Brush brush{count % 2 == 0 ? BrushKind::raise : BrushKind::lower,
                              {3'000.0 + count * 37 % 2'000, 3'000.0 + count * 91 % 2'000},
                              brush_m,
                              2};
            execute(*file, world.owner.public_key(), Access::file, ApplyEdits{{brush}}).value();
            times_ms.push_back(float(1e3 * (now_s() - start_s)));
        }
        return percentile(times_ms, 0.5);
    };
    const double fresh_ms = median_ms(radius_m, 50);
    median_ms(radius_m, 2'000);
    fmt::print("Saving that stroke takes {:.1f} ms in a new world, and {:.1f} ms after 2,000 revisions\n", fresh_ms,
               median_ms(radius_m, 50));
    for (const double brush_m : {160, 1'600})
        fmt::print("At radius {} m it takes {:.0f} ms\n", brush_m, median_ms(brush_m, 3));
}

}  // namespace
}  // namespace fellwalk

int main() {
    return fellwalk::run_benchmark([] {
        fellwalk::watch_strokes();
        fellwalk::cost_by_area_and_history();
    });
}
