#include <rapidcheck.h>

#include "server/editing.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

const DiamondSquareSettings small_hills{3, 100, 2, -5, 5, 512};

struct Store {
    TempFolder folder;
    Editor owner{Identity::generate().public_key(), "owner"};
    std::unique_ptr<WorldFile> world;

    explicit Store(const DiamondSquareSettings& settings = small_hills,
                   int64_t cache_bytes = default_world_cache_bytes) {
        must(create_generated_world(folder / "w.fell", choice_of(settings), owner));
        world = must(WorldFile::open(folder / "w.fell", cache_bytes));
    }

    Result<Outcome> run(const Command& command) const { return execute(*world, owner.key, Access::file, command); }

    std::vector<Tile> all_tiles() const {
        std::vector<Tile> tiles{*must(world->read({1, 0, 0}))};
        for_each_sample({0, 0, 1, 1}, [&](int x, int z) { tiles.push_back(*must(world->read({0, x, z}))); });
        return tiles;
    }

    void run_sql(const char* sql) const {
        world->database().run_script(sql);
        must(world->database().take_status());
    }
};

Brush bump(double x_m) {
    return {BrushKind::raise, {x_m, 250}, 30, 2};
}

}  // namespace

TEST_CASE("a world reopens as the land that its generator gives") {
    const DiamondSquareSettings settings{~uint64_t{0}, 333, 0.5, -7, 9, 1'000};
    const Store store(settings);
    CHECK(*must(store.world->load({2, 1, 0})).tile == make_tile(*must(make_diamond_square(settings)), {2, 1, 0}));
    CHECK(store.world->info().shape.size == GroundPos{1'000, 1'000});
}

TEST_CASE("a missing file, another kind of file, and a newer format are each refused, untouched") {
    const Store store;
    CHECK(mentions(error_of(WorldFile::open(store.folder / "none.fell")), "none.fell: No such file"));
    CHECK(!std::filesystem::exists(store.folder / "none.fell"));
    for (const std::string& text : {std::string(), std::string(5'000, 'x')}) {
        must(write_file(store.folder / "other.fell", text));
        CHECK(mentions(error_of(WorldFile::open(store.folder / "other.fell")), "not a Fellwalk world"));
        CHECK(text_of(store.folder / "other.fell") == text);
    }
    store.run_sql("UPDATE world SET generator_version = 9");
    CHECK(mentions(error_of(WorldFile::open(store.folder / "w.fell")), "version 9 of the generator"));
    store.run_sql("PRAGMA user_version = 2");
    CHECK(mentions(error_of(WorldFile::open(store.folder / "w.fell")), "has format 2"));
    CHECK(mentions(error_of(create_generated_world(store.folder / "w.fell", {}, store.owner)), "already exists"));
}

TEST_CASE("generated tiles are a capped cache, and edits are never dropped from it") {
    const Store store({}, 100'000);
    must(store.run(ApplyEdits{{bump(0)}}));
    const Tile edited = *must(store.world->load({0, 0, 1})).tile;
    for (int x = 0; x < 60; ++x) must(store.world->load({3, x, 9}));
    CHECK((store.world->tiles().cached_bytes() > 50'000 && store.world->tiles().cached_bytes() <= 100'000));
    CHECK(!store.world->tiles().find({3, 0, 9}));
    CHECK(*must(store.world->load({0, 0, 1})).tile == edited);
    CHECK(store.world->database().integer("SELECT count(*) FROM contents") ==
          store.world->database().integer("SELECT count(DISTINCT hash) FROM tiles"));
}

TEST_CASE("a damaged generated tile is made again, and a damaged edited one is an error") {
    const Store store;
    const Tile generated = *must(store.world->load({0, 1, 1})).tile;
    must(store.run(ApplyEdits{{Brush{BrushKind::raise, {50, 50}, 9, 1}}}));
    store.run_sql("UPDATE contents SET packed = substr(packed, 1, 300)");
    CHECK(*must(store.world->load({0, 1, 1})).tile == generated);
    CHECK(mentions(error_of(store.world->load({0, 0, 0})), "w.fell: tile 0/0_0 is corrupt"));
}

TEST_CASE("undo, redo and revert are exact, in any order") {
    CHECK(rc::check([] {
        const Store store;
        std::vector<std::vector<Tile>> by_revision{store.all_tiles()}, undoable, redoable;
        for (const int choice :
             *rc::gen::container<std::vector<int>>(8, rc::gen::resize(100, rc::gen::inRange(0, 7)))) {
            const std::vector<Tile> now = by_revision.back();
            const auto target = size_t(choice) % by_revision.size();
            if (choice < 2 || (choice == 6 && target + 1 < by_revision.size())) {
                const Brush brush{
                    BrushKind(by_revision.size() % 6), {250, 240.0 + double(by_revision.size())}, 30, 2, 1, {}, 3};
                const Outcome outcome =
                    store.run(choice == 6 ? Command{Revert{int64_t(target)}} : ApplyEdits{{brush, bump(250)}}).value();
                RC_ASSERT(outcome.revision == int64_t(by_revision.size()));
                RC_ASSERT(choice != 6 || store.all_tiles() == by_revision[target]);
                undoable.push_back(now);
                redoable.clear();
            } else if (choice < 6) {
                auto &from = choice < 4 ? undoable : redoable, &to = choice < 4 ? redoable : undoable;
                RC_ASSERT(store.run(choice < 4 ? Command{Undo{}} : Redo{}).has_value() == !from.empty());
                if (from.empty()) continue;
                RC_ASSERT(store.all_tiles() == from.back());
                from.pop_back();
                to.push_back(now);
            } else {
                continue;
            }
            by_revision.push_back(store.all_tiles());
        }
    }));
}

TEST_CASE("the dabs of one stroke are undone and redone together") {
    const Store store;
    must(store.run(ApplyEdits{{bump(100)}, 7}));
    const std::vector<Tile> before = store.all_tiles();
    for (const double x_m : {200, 220, 240}) must(store.run(ApplyEdits{{bump(x_m)}, 8}));
    const std::vector<Tile> after = store.all_tiles();
    must(store.run(Undo{}));
    CHECK(store.all_tiles() == before);
    must(store.run(Redo{}));
    CHECK(store.all_tiles() == after);
    const std::vector<LogEntry> log = must(store.run(ReadLog{})).log;
    CHECK(log.size() == 6);
    CHECK(log[1].summary == "undo 2 to 4");
    CHECK(log[5].author == "owner");
}

TEST_CASE("a step with one bad edit changes nothing") {
    const Store store;
    const std::vector<Tile> before = store.all_tiles();
    CHECK(mentions(error_of(store.run(ApplyEdits{{bump(100), Brush{BrushKind::raise, {9, 9}, -1, 1}}})),
                   "edit 2: the radius is -1 m"));
    CHECK(store.all_tiles() == before);
    CHECK(must(store.run(ApplyEdits{})).revision == 0);
}

}  // namespace fellwalk
