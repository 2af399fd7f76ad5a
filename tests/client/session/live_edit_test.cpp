#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/visit.hpp"

namespace fellwalk {
namespace {

Command raise(GroundPos at, double radius_m, double by_m) {
    return ApplyEdits{{Brush{BrushKind::raise, at, radius_m, by_m}}};
}

void await_revision(Visit& visit, int64_t revision) {
    visit.run_until([&] { return visit.session.progress().revision >= revision; });
    visit.settle();
}

}  // namespace

TEST_CASE("a 16 m stroke reaches another player as a patch of at most 4 KB, and lifts them with the ground") {
    const ServedWorld world;
    // The corner of four tiles at every level is the dearest place.
    Visit editor(world, {.identity = world.owner}), player(world, {.start = GroundPos{0, 0}});
    player.settle();
    const double ground_m = player.feet().y_m;
    const int64_t downloads = player.session.progress().downloads;
    const uint64_t bytes = player.session.bytes_received();
    const TilePyramid before = player.session.tiles();
    must(editor.command(raise({0, 0}, 16, 20)));
    await_revision(player, 1);
    MESSAGE("received ", player.session.bytes_received() - bytes, " bytes, snapshots included");
    Patches patches{1};
    for (const auto& [key, held] : before.tiles()) {
        const HeldTile* now = player.session.tiles().find(key);
        if (*now->tile != *held.tile) patches.patches.push_back(make_patch(*held.tile, *now->tile));
    }
    CHECK(patches.patches.size() == 36);
    CHECK(encode(patches).size() <= 4'000);
    CHECK(player.session.progress().patches == 36);
    CHECK(player.session.progress().downloads <= downloads + 4);

    player.run_ticks(3);
    player.settle();
    CHECK(player.feet().y_m == ground_m + 20);
    CHECK(player.session.last_snapshot()->state.feet.y_m == ground_m + 20);
    CHECK(player.matches(world));
}

TEST_CASE("everyone converges: a client in mid-download, one far away, one that was offline, and one cut off") {
    ServedWorld world;
    const GroundPos spot{300, 300};
    const VisitOptions cached{.start = spot, .cache = {world.folder / "cache.sqlite"}};
    Visit(world, cached).settle();
    Visit far(world, {.start = GroundPos{9'000, 300}}), editor(world, {.identity = world.owner});
    far.settle();
    Visit downloading(
        world, {.start = spot, .link = LinkConditions{.round_trip_ms = 40, .loss_percent = 2, .kbit_per_s = 4'000}});
    int64_t revision = 0;
    while (!downloading.session.first_complete()) {
        revision = must(editor.command(raise({spot.x_m + double(revision % 7) * 30, spot.z_m}, 90, 1))).revision;
        downloading.run_until([frames = 30]() mutable { return frames-- == 0; });
    }
    revision = must(editor.command(raise(spot, 300, 2))).revision;
    Visit returning(world, cached);
    for (Visit* visit : {&downloading, &far, &returning}) {
        await_revision(*visit, revision);
        CHECK(visit->matches(world));
    }

    world.server.reset();
    revision = world.edit_file(raise(spot, 50, 3)).revision;
    world.restart();
    await_revision(returning, revision);
    CHECK(returning.matches(world));
}

TEST_CASE("an edit too large to send as patches is fetched again as tiles") {
    const ServedWorld world;
    Visit player(world, {.start = GroundPos{0, 0}, .view = {.detail = {.view_distance_m = 900}}});
    player.settle();
    const auto noise = Grid<uint16_t>::from(SampleRect::of_size(1'025, 1'025), [](int x, int z) {
        return uint16_t((x * x * 7'919U + z * z * z * 104'729U) * 2'654'435'761U >> 16);
    });
    const int64_t downloads = player.session.progress().downloads;
    await_revision(player, world.edit_file(ApplyEdits{{Stamp{{0, 0}, 512, 200, noise}}}).revision);
    CHECK(player.session.progress().downloads > downloads);
    CHECK(player.matches(world));
}

TEST_CASE("two editors on one spot, one through the server and one on its file, lose nothing") {
    const ServedWorld world;
    Visit editor(world, {.identity = world.owner, .start = GroundPos{10, 10}});
    editor.settle();
    const double ground_m = editor.feet().y_m;
    for (int count = 0; count < 10; ++count) editor.session.submit(raise({10, 10}, 8, 1));
    for (int count = 0; count < 10; ++count) world.edit_file(raise({10, 10}, 8, 0.5));
    await_revision(editor, 20);
    CHECK(height_at(editor.session.tiles(), 10, 10) == ground_m + 15);
    CHECK(editor.matches(world));
}

TEST_CASE("only editors may edit or undo, on loopback too, and a removed editor is refused at once") {
    const ServedWorld world;
    const Identity guest = Identity::generate();
    Visit owner(world, {.identity = world.owner}), visitor(world, {.identity = guest});
    must(owner.command(raise({0, 0}, 5, 1)));
    for (const Command& command : {raise({0, 0}, 5, 1), Command{Undo{}}, Command{Revert{0}},
                                   Command{AddEditor{{guest.public_key()}}}, Command{ListEditors{}}}) {
        CHECK(mentions(error_of(visitor.command(command)), "you are not an editor"));
    }
    must(owner.command(AddEditor{{guest.public_key(), "guest"}}));
    CHECK(must(visitor.command(Undo{})).revision == 2);
    must(owner.command(RemoveEditor{guest.public_key()}));
    CHECK(!visitor.command(Redo{}));
    CHECK(mentions(error_of(owner.command(RemoveEditor{world.owner.public_key()})), "the only editor"));
    CHECK(world.open()->info().revision == 2);
}

}  // namespace fellwalk
