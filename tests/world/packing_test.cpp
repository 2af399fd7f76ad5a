#include <rapidcheck.h>

#include <random>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/edit/tile_patch.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

// From flat to pure noise, and from one colour to thousands.
Tile arbitrary_tile(TileKey key) {
    std::mt19937 random(*rc::gen::arbitrary<uint32_t>());
    const unsigned roughness = *rc::gen::element(1U, 3U, 300U, 65'536U),
                   colours = *rc::gen::element(1U, 5U, 2'048U, 2'049U, ~0U);
    const int base = *rc::gen::element(0, 255, 65'535);
    Tile tile{.key = key,
              .heights = Heights::from(key.samples(), [&](int, int) { return uint16_t(base + random() % roughness); })};
    if (*rc::gen::arbitrary<bool>())
        tile.reserved = Heights::from(key.samples(), [&](int, int) { return uint16_t(random() % roughness); });
    for (int count = *rc::gen::resize(100, rc::gen::inRange(0, 4)); count > 0; --count) {
        tile.splats.push_back(Splat::from(key.samples(), [&](int, int) {
            return std::bit_cast<Rgba>(uint32_t(random() % colours * 0x9e3779b1U * (count != 2)));
        }));
    }
    const unsigned rarity = *rc::gen::element(1U, 2U, 45U, 20'000U);
    const auto rarely = [&](unsigned values) { return uint32_t(random() % rarity == 0 ? random() % values : 0); };
    tile.water = Heights::from(key.samples(), [&](int, int) { return uint16_t(rarely(roughness)); });
    (key.level == 0 ? tile.objects : tile.cover) = Grid<Rgba>::from(
        key.level == 0 ? cells_of(key) : key.samples(), [&](int, int) { return std::bit_cast<Rgba>(rarely(colours)); });
    tile.stop_errors[1] = uint16_t(random());
    drop_default_images(tile);
    return tile;
}

Tile generated(TileKey key) {
    return make_tile(*must(make_diamond_square({})), key);
}

}  // namespace

TEST_CASE("packing loses nothing, whatever the pixels") {
    CHECK(rc::check([] {
        const Tile tile = arbitrary_tile({*rc::gen::element(0, 2), *rc::gen::inRange(-9, 9), -1});
        const std::optional<PackedTile> sent = from_bytes<PackedTile>(to_bytes(pack_tile(tile)));
        RC_ASSERT(unpack_tile(tile.key, sent.value()).value() == tile);
    }));
}

TEST_CASE("heights in whole metres pack as tightly as if a metre were the step") {
    Tile in_metres = generated({5, 0, 0});
    for (uint16_t& height : in_metres.heights.values()) height /= 16;
    Tile in_steps = in_metres;
    for (uint16_t& height : in_steps.heights.values()) height *= 16;
    CHECK(pack_tile(in_steps).height_detail.bytes.size() == pack_tile(in_metres).height_detail.bytes.size());
    CHECK(must(unpack_tile(in_steps.key, pack_tile(in_steps))) == in_steps);
}

TEST_CASE("a tile sent without its even samples needs its own parent") {
    const TileKey key{3, -1, 2};
    const Tile tile = generated(key), parent = generated(key.parent());
    PackedTile packed = pack_tile(tile);
    packed.even_heights = {};
    CHECK(must(unpack_tile(key, packed, &parent)) == tile);
    CHECK(!unpack_tile(key, packed));
    Tile edited = parent;
    ++edited.heights(-10, 140);
    CHECK(mentions(error_of(unpack_tile(key, packed, &edited)), "tile 3/-1_2 is corrupt"));
}

TEST_CASE("damage to a packed tile never passes for another tile") {
    const Tile tile = generated({2, 1, 1});
    const Bytes whole = to_bytes(pack_tile(tile));
    CHECK(rc::check([&] {
        Bytes damaged = whole;
        for (int count = 0; count < 3; ++count)
            damaged[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, whole.size()))] = *rc::gen::arbitrary<uint8_t>();
        const std::optional<PackedTile> packed = from_bytes<PackedTile>(damaged);
        const Result<Tile> unpacked = packed ? unpack_tile(tile.key, *packed) : fail("unreadable");
        if (unpacked) RC_ASSERT(unpacked->heights == tile.heights && unpacked->splats == tile.splats);
    }));
}

TEST_CASE("any bytes at all, in place of an image, are read within bounds and refused") {
    const Tile tile = generated({0, 1, 1});
    const PackedTile whole = pack_tile(tile);
    CHECK(rc::check([&](Bytes noise) {
        PackedTile packed = whole;
        const int image = *rc::gen::element(0, 1, 2, 3);
        // A splat's first two bytes, and cover's first, must be right for the rest to be read.
        noise.insert(noise.begin(), {uint8_t(image == 0 ? 7 : 0), 0});
        *std::array{&packed.splats, &packed.water.bytes, &packed.objects.bytes, &packed.cover.bytes}[image] = noise;
        const Result<Tile> unpacked = unpack_tile({image == 3 ? 1 : 0, 1, 1}, packed);
        if (unpacked) RC_ASSERT(hash_of(*unpacked) == whole.hash);
    }));
}

TEST_CASE("a tree takes about two bytes, and a lake very few") {
    Tile tile{.heights = Heights::from(TileKey{}.samples(),
                                       [](int x, int z) { return uint16_t(std::hypot(x - 60, z - 70) * 9); })};
    tile.water =
        Heights::from(tile.key.samples(), [&](int x, int z) { return uint16_t(tile.heights(x, z) < 420 ? 400 : 0); });
    std::mt19937 random(1);
    size_t trees = 0;
    tile.objects = Grid<Rgba>::from(cells_of(tile.key), [&](int, int) {
        if (random() % 45 != 0) return Rgba{};
        ++trees;
        return Placement{uint16_t(1 + random() % 2), uint8_t(random() % 64)}.pixel();
    });
    const PackedTile packed = pack_tile(tile);
    CHECK(packed.objects.bytes.size() < 2 * trees);
    CHECK(packed.water.bytes.size() < 100);
}

TEST_CASE("a patch runs forward and backward exactly") {
    CHECK(rc::check([] {
        const TileKey key{*rc::gen::element(0, 1), -2, 3};
        const Tile before = arbitrary_tile(key), after = arbitrary_tile(key);
        const TilePatch patch = from_bytes<TilePatch>(to_bytes(make_patch(before, after))).value();
        RC_ASSERT(apply_patch(before, patch).value() == after);
        RC_ASSERT(apply_patch(after, patch, Direction::backward).value() == before);
    }));
}

TEST_CASE("a patch holds only the rectangle that changed, and fits only its own tile") {
    const Tile before = generated({0, 0, 0});
    Tile after = before;
    after.heights(10, 20) += 300;
    after.heights(12, 25) -= 1;
    const TilePatch patch = make_patch(before, after);
    REQUIRE(patch.images.size() == 1);
    CHECK(patch.images[0].pixels == SampleRect{20, 10, 25, 12});
    CHECK(!apply_patch(after, patch));
}

}  // namespace fellwalk
