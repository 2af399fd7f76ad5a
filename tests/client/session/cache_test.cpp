#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/visit.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

Tile tile_number(int x) {
    static const std::unique_ptr<Source> source = must(make_diamond_square({}));
    return make_tile(*source, {4, x, 0});
}

void store(TileCache& cache, int x) {
    cache.store({4, x, 0}, pack_tile(tile_number(x)));
}

}  // namespace

TEST_CASE("the cache keeps worlds apart, and drops its oldest tiles to stay under its cap") {
    const TempFolder folder;
    const CacheSettings settings{folder / "cache.sqlite", 200'000};
    {
        TileCache cache(settings, 1);
        for (int x = 0; x < 100; ++x) store(cache, x);
        CHECK(!cache.find({4, 0, 0}));
        CHECK(cache.find({4, 99, 0})->tile == tile_number(99));
        CHECK(!TileCache(settings, 2).find({4, 99, 0}));
    }
    CHECK(std::filesystem::file_size(settings.file) < 300'000);
}

TEST_CASE("a cached tile is verified when it is read, and a ruined cache starts over") {
    const TempFolder folder;
    const CacheSettings settings{folder / "cache.sqlite"};
    {
        TileCache cache(settings, 1);
        store(cache, 0);
    }
    Bytes file = must(read_file(settings.file, 1 << 20));
    const Bytes detail = pack_tile(tile_number(0)).height_detail.bytes;
    *std::search(file.begin(), file.end(), detail.begin() + 500, detail.begin() + 516) ^= 1;
    must(write_file(settings.file, file));
    CHECK(!TileCache(settings, 1).find({4, 0, 0}));

    must(write_file(settings.file, std::string(9'000, 'x')));
    TileCache fresh(settings, 1);
    store(fresh, 1);
    CHECK(fresh.find({4, 1, 0}));
}

TEST_CASE("a writer killed in mid-write leaves a cache that holds only whole tiles") {
    const TempFolder folder;
    const CacheSettings settings{folder / "cache.sqlite"};
    std::array<PackedTile, 8> packed;
    for (int x = 0; x < 8; ++x) packed[x] = pack_tile(tile_number(x));
    std::array<int, 2> started{};
    REQUIRE(pipe(started.data()) == 0);
    const pid_t writer = fork();
    if (writer == 0) {
        TileCache cache(settings, 1);
        for (int count = 0; count < 1'000'000; ++count) {
            cache.store({4, count % 8, 0}, packed[count % 8]);
            if (count == 50) close(started[1]);
        }
        _exit(0);
    }
    close(started[1]);
    char nothing = 0;
    CHECK(read(started[0], &nothing, 1) == 0);
    close(started[0]);
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    TileCache cache(settings, 1);
    for (int x = 0; x < 8; ++x) CHECK(cache.find({4, x, 0}).value().tile == tile_number(x));
}

TEST_CASE("two clients share one cache at the same time") {
    const ServedWorld world;
    const VisitOptions options{.cache = {world.folder / "cache.sqlite"}};
    Visit one(world, options), other(world, options);
    one.run_until([&] { return one.session.has_joined(); });
    other.settle();
    one.settle();
    CHECK(one.matches(world));
    CHECK(other.matches(world));
    Visit third(world, options);
    third.settle();
    CHECK(third.session.progress().cache_hits > third.session.progress().downloads);
}

}  // namespace fellwalk
