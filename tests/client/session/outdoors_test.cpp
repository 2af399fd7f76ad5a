#include <random>

#include "client/session/asset_fetcher.hpp"
#include "server/editing.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/visit.hpp"

namespace fellwalk {
namespace {

const std::filesystem::path stock_folder = FELLWALK_SOURCE_DIR "/assets";

// Noise does not compress, so this takes several parts.
Bytes noisy_png(uint32_t seed) {
    std::mt19937 random(seed);
    Image image(SampleRect::of_size(200, 200));
    for (Rgba& pixel : image.values()) pixel = std::bit_cast<Rgba>(uint32_t(random()));
    return encode_png(image);
}

// With one material, so that there is little to decode.
ChangeOutdoors with_sky(const Outdoors& based_on, const Bytes& file) {
    ChangeOutdoors command{based_on, {.materials = {based_on.materials[0]}}, false, {{file}}};
    command.outdoors.sky.image = hash_of(file);
    return command;
}

// What a fetcher makes of a server that answers with `file` when asked for `hash`.
Asset fetch(const Hash& hash, const Bytes& file, size_t claimed_bytes) {
    AssetFetcher fetcher({.stock_folder = stock_folder});
    fetcher.want({.sky = {hash}});
    fetcher.seek_one();
    while (!fetcher.is_complete()) {
        const std::vector<AssetRequest> requests = fetcher.take_requests();
        REQUIRE(!requests.empty());
        for (const AssetRequest& request : requests) {
            const ByteSpan rest = ByteSpan(file).subspan(std::min(file.size(), request.part * asset_part_bytes));
            const ByteSpan part = rest.first(std::min(rest.size(), asset_part_bytes));
            fetcher.receive({hash, request.part, claimed_bytes, {part.begin(), part.end()}});
        }
    }
    return *fetcher.assets().at(hash);
}

}  // namespace

TEST_CASE("stock assets are decoded together, and never downloaded") {
    const ServedWorld world;
    Visit visit(world, {.cache = {.stock_folder = stock_folder}});
    visit.settle();
    CHECK(visit.session.outdoors() == world.open()->outdoors());
    for (const auto& [hash, kind] : named_assets(visit.session.outdoors()))
        CHECK(!std::holds_alternative<Error>(*visit.session.assets().at(hash)));
    CHECK(visit.session.outdoors_revision() <= 2);
    CHECK(world.open()->database().integer("SELECT count(*) FROM assets") == 0);
}

TEST_CASE("a new image reaches a player live, is downloaded once, and goes with undo") {
    const ServedWorld world;
    const Bytes file = noisy_png(1);
    const Outdoors original = world.open()->outdoors();
    const VisitOptions options{.cache = {.file = world.folder / "cache.sqlite", .stock_folder = stock_folder}};
    Visit first(world, options);
    first.run_ticks(1);
    CHECK(world.edit_file(with_sky(original, file)).outdoors_changed);
    first.run_until([&] { return first.session.outdoors().sky.image.has_value(); });
    first.settle();
    CHECK(std::get<Image>(*first.session.assets().at(hash_of(file))) == must(decode_png(file, 200)));

    Visit second(world, options);
    second.settle();
    CHECK(std::holds_alternative<Image>(*second.session.assets().at(hash_of(file))));
    CHECK(second.session.bytes_received() < file.size());

    Visit bare(world);
    world.edit_file(Undo{});
    bare.run_until([&] { return bare.session.has_joined() && bare.session.outdoors() == original; });
    world.edit_file(Redo{});
    bare.run_until([&] { return bare.session.outdoors() == first.session.outdoors(); });
    bare.settle();
    CHECK(bare.session.assets().empty());
    world.edit_file(Revert{0});
    CHECK(world.open()->outdoors() == original);
}

TEST_CASE("a change made to an older description is not applied, and a stranger's is refused") {
    const ServedWorld world;
    const Outdoors original = world.open()->outdoors();
    ChangeOutdoors cloudy{original, original};
    cloudy.outdoors.clouds = 1;
    CHECK(!world.edit_file(cloudy).was_outdated);
    CHECK(world.edit_file(with_sky(original, noisy_png(1))).was_outdated);
    CHECK(world.open()->outdoors() == cloudy.outdoors);
    CHECK(mentions(error_of(execute(*world.open(), {}, Access::file, cloudy)), "not an editor"));
}

TEST_CASE("a world refuses a broken image, a missing one and a value out of range") {
    const ServedWorld world;
    const auto error_for = [&](const ChangeOutdoors& command) {
        return error_of(execute(*world.open(), world.owner.public_key(), Access::file, command));
    };
    ChangeOutdoors command = with_sky(world.open()->outdoors(), Bytes(100, 7));
    CHECK(mentions(error_for(command), "not a readable PNG"));
    command.files.clear();
    CHECK(mentions(error_for(command), "does not have"));
    command.outdoors.materials[0].repeat_m = 0;
    CHECK(mentions(error_for(command), "the repeat is 0"));
    CHECK(world.open()->info().revision == 0);
}

TEST_CASE("an asset that is missing, forged, cut short or not a picture becomes an error") {
    const Bytes file = noisy_png(1), junk(50'000, 7);
    const auto error_in = [](const Asset& asset) { return std::get<Error>(asset).message; };
    CHECK(std::holds_alternative<Image>(fetch(hash_of(file), file, file.size())));
    CHECK(mentions(error_in(fetch(hash_of(file), {}, 0)), "does not have"));
    CHECK(mentions(error_in(fetch(hash_of(junk), file, file.size())), "hash"));
    CHECK(mentions(error_in(fetch(hash_of(file), file, max_asset_bytes)), "wrong size"));
    CHECK(mentions(error_in(fetch(hash_of(junk), junk, junk.size())), "PNG"));
}

TEST_CASE("the time of day follows the server's clock, and a new length of day carries on from it") {
    const ServedWorld world;
    const Outdoors original = world.open()->outdoors();
    ChangeOutdoors command{original, original, true};
    command.outdoors.hour = 6;
    command.outdoors.day_minutes = 24 * 60;
    world.edit_file(command);
    Visit visit(world);
    visit.run_ticks(1);
    CHECK((visit.session.hour() > 6 && visit.session.hour() < 6.1));

    command = {visit.session.outdoors(), visit.session.outdoors()};
    command.outdoors.day_minutes = 0;
    world.edit_file(command);
    visit.run_until([&] { return visit.session.outdoors().day_minutes == 0; });
    CHECK((visit.session.hour() > 6 && visit.session.hour() < 6.1));
}

}  // namespace fellwalk
