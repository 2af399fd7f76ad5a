// fellwalk-stream-bench: what the default world costs to download, generate and hold, with real servers and clients.
#include <zlib.h>

#include "tests/bench/bench_program.hpp"
#include "tests/bench/process.hpp"
#include "tests/support/visit.hpp"

namespace fellwalk {
namespace {

constexpr WalkInput fast_flight{.east = WalkInput::full, .run = true, .fly = true};

// The tile's full grid with no normals or texture coordinates, which is the least that a mesh could be.
size_t zipped_obj_bytes(const Tile& tile, const WorldShape& shape) {
    const SampleRect rect = tile.key.samples();
    const double cell_m = shape.cell_m(tile.key.level);
    std::string text;
    for_each_sample(rect, [&](int x, int z) {
        text += fmt::format("v {} {} {}\n", (x - rect.west) * cell_m, shape.range.metres(tile.heights(x, z)),
                            (z - rect.north) * cell_m);
    });
    for_each_sample(SampleRect::of_size(tile_cells, tile_cells), [&](int x, int z) {
        const int corner = 1 + z * tile_samples + x;
        text += fmt::format("f {0} {2} {3}\nf {0} {3} {1}\n", corner, corner + 1, corner + tile_samples,
                            corner + tile_samples + 1);
    });
    Bytes zipped(compressBound(text.size()));
    uLongf size = zipped.size();
    compress(zipped.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size());
    return size;
}

void first_and_second_visit() {
    const ServedWorld world = default_world();
    const VisitOptions options{.cache = {world.folder / "cache.sqlite"}, .view = {}};
    std::optional<Visit> visit(std::in_place, world, options);
    visit->settle();
    const Milestone playable = *visit->session.first_playable(), complete = *visit->session.first_complete();
    size_t png_bytes = 0, obj_bytes = 0;
    for (const auto& [key, held] : visit->session.tiles().tiles()) {
        for (const auto& [number, image] : images_of(*held.tile)) png_bytes += encode_png(image).size();
        obj_bytes += zipped_obj_bytes(*held.tile, visit->session.tiles().shape());
    }
    fmt::print(
        "First visit, on loopback: playable after {} KB and {:.2f} s; complete after {} KB and {:.2f} s, in {} tiles\n",
        playable.bytes / 1'000, playable.seconds, complete.bytes / 1'000, complete.seconds,
        visit->session.progress().held);
    fmt::print("The same tiles: {} KB as PNG ({:.2f} times as much), {} KB as zipped OBJ\n", png_bytes / 1'000,
               double(png_bytes) / double(complete.bytes), obj_bytes / 1'000);

    visit.emplace(world, options);
    visit->settle();
    const uint64_t again = visit->session.first_complete()->bytes;
    fmt::print("Second visit: {} KB ({:.2f}% of the first)\n", again / 1'000,
               100.0 * double(again) / double(complete.bytes));

    const uint64_t bytes = visit->session.bytes_received();
    visit->run_ticks(3 * ticks_per_second);
    fmt::print("Standing still: {} tiles, and {} bytes a second of snapshots\n", visit->session.progress().downloads,
               (visit->session.bytes_received() - bytes) / 3);
}

void slow_link() {
    const ServedWorld world = default_world();
    Visit visit(world, {.link = LinkConditions{.round_trip_ms = 100, .kbit_per_s = 2'000}, .view = {}});
    visit.settle();
    fmt::print("At 2 Mbit/s and 100 ms: playable after {} KB and {:.2f} s; complete after {:.1f} s\n",
               visit.session.first_playable()->bytes / 1'000, visit.session.first_playable()->seconds,
               visit.session.first_complete()->seconds);
}

// In hops along the ground, since the tiles that a walk needs do not depend on its speed.
void walk() {
    constexpr int length_m = 10'000, hop_m = 50;
    const ServedWorld world = default_world();
    Visit visit(world, {.view = {}});
    visit.settle();
    const GroundPos start = visit.feet().ground();
    const uint64_t bytes = visit.session.bytes_received();
    for (int along_m = hop_m; along_m <= length_m; along_m += hop_m) {
        visit.session.teleport({{start.x_m + 0.8 * along_m, start.z_m + 0.6 * along_m}});
        visit.settle();
    }
    fmt::print("Walking: {} KB for each km, over {} km\n", (visit.session.bytes_received() - bytes) / length_m,
               length_m / 1'000);
}

void flight_on_one_worker() {
    constexpr int seconds = 20;
    const ServedWorld world = default_world({.allow_flight = true, .workers = 1});
    Visit visit(world, {.view = {}});
    visit.settle();
    const int64_t tiles = world.server->tiles_loaded();
    int frames = 0, held = 0;
    double held_share = 0;
    visit.run_until(
        [&, end = visit.ticks_run + seconds * ticks_per_second] {
            const StreamProgress& progress = visit.session.progress();
            held += int(visit.session.state() != SessionState::playing);
            held_share += double(progress.held) / progress.wanted;
            ++frames;
            return visit.ticks_run >= end;
        },
        fast_flight);
    fmt::print(
        "Flying at 200 m/s with one worker: {} tiles a second; {:.2f}% of the wanted tiles in hand; held in {} of {} "
        "frames\n",
        (world.server->tiles_loaded() - tiles) / seconds, 100 * held_share / frames, held, frames);
}

// 200 km would take 17 minutes at flying speed, so each frame hops on, and waits for all of its land.
void long_flight() {
    constexpr int hop_m = 200;
    const TempFolder folder;
    const Background server = serve_new_world(folder);
    const std::unique_ptr<Game> game = join_game(server);
    game->look = {90, -10};
    game->settings.render.pages_per_frame = 64;
    for (int along_m = hop_m; along_m <= 200'000; along_m += hop_m) {
        game->session().teleport({{double(along_m), 0}, 700});
        must(game->wait_for_view(60));
        run_frame(*game, hop_m / fly_fast_m_per_s);
        if (along_m != 20'000 && along_m != 200'000) continue;
        fmt::print("After {} km: client {:.0f} MB, server {:.1f} MB\n", along_m / 1'000, memory_mb("VmRSS"),
                   memory_mb("VmRSS", std::to_string(server.id())));
    }
}

}  // namespace
}  // namespace fellwalk

int main() {
    using namespace fellwalk;
    return run_benchmark([] {
        // Memory first, while this process is still fresh.
        for (const auto part : {long_flight, first_and_second_visit, slow_link, walk, flight_on_one_worker}) part();
    });
}
