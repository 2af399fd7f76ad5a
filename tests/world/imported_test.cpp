#include <fmt/format.h>
#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "world/base/hash.hpp"
#include "world/imported/imported_source.hpp"
#include "world/imported/summaries.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr int lake_step = 20'000;

// A level lake in the west, and steep, uneven ridges east of it.
uint16_t source_step(int x, int z) {
    const int inland = std::max(0, x - 20), fold = std::abs((x + 2 * z) % 34 - 17);
    return uint16_t(lake_step + 16 * (inland * 3 + std::min(inland, 14) * fold + (inland > 0 ? x * z % 5 : 0)));
}

struct Imported {
    ImportedMap map;
    std::mutex mutex;
    std::map<BlockKey, Bytes> blocks;

    Imported(double spacing_m, GroundPos cell, SampleRect raster = SampleRect::of_size(150, 140))
        : map{.shape = {spacing_m, {-500, 1.0 / 16}, GroundPos{raster.east * cell.x_m, raster.south * cell.z_m}},
              .raster = raster,
              .cell = cell,
              .lowest = lake_step,
              .highest = max_step} {
        const BlockSink sink = [&](BlockKey key, const Bytes& packed) {
            const std::scoped_lock lock(mutex);
            blocks[key] = packed;
        };
        store_blocks(Layer::raster, 0, Heights::from(raster, source_step), sink);
        BlockCache cache(fetch());
        store_summaries(map, cache, sink, [](double) {});
    }

    BlockFetch fetch() {
        return [this](BlockKey key) -> Result<Bytes> {
            const std::scoped_lock lock(mutex);
            return blocks.contains(key) ? Result<Bytes>(blocks.at(key)) : fail("no such block");
        };
    }

    ImportedSource source() { return {map, fetch()}; }
};

}  // namespace

TEST_CASE("a block survives its packing, and damage to it is noticed") {
    CHECK(rc::check([] {
        const int width = *rc::gen::inRange(1, 130), depth = *rc::gen::inRange(1, 9), shift = *rc::gen::inRange(0, 16);
        const auto values = *rc::gen::container<std::vector<uint16_t>>(width * depth, rc::gen::arbitrary<uint16_t>());
        const Block block{
            Heights::from({128, 256, 127 + width, 255 + depth},
                          [&](int x, int z) { return uint16_t((values[(z - 256) * width + x - 128] << shift) + 1); }),
            {1, 2, 3, max_step}};
        Bytes packed = pack_block(block);
        const Block unpacked = unpack_block({0, 1, 2}, packed).value();
        RC_ASSERT(unpacked.values == block.values && unpacked.stop_errors == block.stop_errors);
        packed[*rc::gen::inRange<size_t>(0, packed.size())] ^= 4;
        RC_ASSERT(!unpack_block({0, 1, 2}, packed));
    }));
}

TEST_CASE("invented detail keeps every sample of the source, leaves a lake level, and roughens a slope") {
    Imported imported(1, {30, 20});
    const ImportedSource source = imported.source();
    const Heights fine = source.heights(0, {400, 600, 1'300, 800});
    for_each_sample({14, 30, 43, 40}, [&](int x, int z) { REQUIRE(fine(30 * x, 20 * z) == source_step(x, z)); });
    for_each_sample({400, 600, 500, 800}, [&](int x, int z) { REQUIRE(fine(x, z) == lake_step); });
    // A cubic through the source's samples would bend by under two steps here.
    const int roughness = displacement_from_parent(fine, {1'100, 600, 1'300, 800});
    CHECK(roughness > 4);
    CHECK(roughness < 64);
}

TEST_CASE("each level of imported land is every second sample of the one below, whether stored or made") {
    for (const auto& [spacing_m, cell] :
         std::vector<std::pair<double, GroundPos>>{{30, {30, 30}}, {21, {21, 31}}, {7, {21, 31}}, {70, {21, 31}}}) {
        Imported imported(spacing_m, cell, SampleRect::of_size(600, 140));
        const ImportedSource source = imported.source();
        const WorldShape& shape = source.shape();
        REQUIRE(shape.top_level() >= std::max(1, imported.map.stored_level()));
        for (int level = 1; level <= shape.top_level(); ++level) {
            // Across the far corner of the map, and beyond it.
            const auto east = int(shape.extent().east_m / shape.cell_m(level)),
                       south = int(shape.extent().south_m / shape.cell_m(level));
            const SampleRect rect{east - 70, south - 40, east + 9, south + 9};
            const Heights fine =
                source.heights(level - 1, {2 * rect.west, 2 * rect.north, 2 * rect.east, 2 * rect.south});
            CHECK(source.heights(level, rect) == Heights::from(rect, [&](int x, int z) { return fine(2 * x, 2 * z); }));
        }
    }
}

TEST_CASE("an imported tile's errors bound the finest ground under it") {
    Imported imported(30, {30, 30}, SampleRect::of_size(400, 300));
    const ImportedSource source = imported.source();
    const Tile root = must(source.tile({2, 0, 0}));
    StopErrors worst{};
    for_each_sample(imported.map.raster, [&](int x, int z) {
        uint16_t& most = worst[x / 257 + z / 257 * 2];
        most =
            std::max(most, uint16_t(std::abs(surface_at(root.heights, x / 4.0, z / 4.0).height - source_step(x, z))));
    });
    for (size_t quadrant = 0; quadrant < 4; ++quadrant) {
        CHECK(root.stop_errors[quadrant] >= worst[quadrant]);
        CHECK(root.stop_errors[quadrant] <= 4 * worst[quadrant]);
    }
}

TEST_CASE("a damaged block spoils only the tiles over it, and says so") {
    Imported imported(30, {30, 30}, SampleRect::of_size(400, 100));
    imported.blocks.at({Layer::raster, {0, 3, 0}})[30] ^= 1;
    const ImportedSource source = imported.source();
    CHECK(mentions(error_of(source.tile({0, 2, 0})), "is corrupt"));
    CHECK(source.tile({0, 0, 0}).has_value());
}

TEST_CASE("invented detail never changes, since worlds do not store it") {
    Imported imported(1, {21.2, 30.9});
    const Heights heights = imported.source().heights(0, TileKey{0, 9, 7}.samples());
    Bytes bytes;
    for (const uint16_t step : heights.values()) bytes.insert(bytes.end(), {uint8_t(step >> 8), uint8_t(step)});
    CHECK(fmt::format("{:02x}", fmt::join(hash_of(bytes).bytes, "")) == "1b9da16fd630b97100108d447b145f52");
}

}  // namespace fellwalk
