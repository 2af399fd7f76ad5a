// What the benchmarks that run the whole game share.
#pragma once

#include <spdlog/spdlog.h>

#include "client/app/game.hpp"
#include "tests/support/must.hpp"
#include "tests/support/shell.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

// Runs the benchmark with keys and caches of its own.
inline int run_benchmark(void (*benchmark)()) try {
    const TempFolder home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) setenv(variable, (home / "").c_str(), 1);
    spdlog::set_level(spdlog::level::warn);
    benchmark();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

// The real server program, on a new default world. Its address follows " on " in its output.
inline Background serve_new_world(const TempFolder& folder) {
    run_in(folder, "fellwalk-world create w.fell");
    return {folder, "fellwalk-server w.fell --listen 127.0.0.1:0"};
}

// The whole client at `low`, 1280 x 720, with its view complete and drawn.
inline std::unique_ptr<Game> join_game(const Background& server) {
    std::unique_ptr<Game> game = Game::start({.venue = {Address::parse(server.await(" on ")).value()},
                                              .window = {.headless = true},
                                              .quality = Quality::low})
                                     .value();
    must(game->wait_for_view(60));
    Frame frame = game->frame(0);
    frame.settle = true;
    game->draw(frame);
    return game;
}

// One frame, to the end of drawing. Returns how long it took, in seconds.
inline double run_frame(Game& game, double elapsed_s, WalkInput input = {}) {
    const double start_s = now_s();
    game.update(elapsed_s, input).value();
    game.frames.set_last(game.draw(game.frame(elapsed_s)));
    glFinish();
    return now_s() - start_s;
}

}  // namespace fellwalk
