// fellwalk-codec-bench: the time for one tile, over a whole view of the default world, on one core.
#include <benchmark/benchmark.h>

#include "tests/support/land.hpp"
#include "world/packing/packed_tile.hpp"
#include "world/tiles/tile_images.hpp"

namespace fellwalk {
namespace {

struct Sample {
    TilePtr tile, parent;
    PackedTile packed;  // As it is sent.
    std::vector<Bytes> pngs;
};

const Source& generator() {
    static const std::unique_ptr<Source> source = make_highlands({});
    return *source;
}

std::vector<Sample> make_samples() {
    TilePyramid tiles(generator().shape());
    fetch_view(tiles, generator(), eye_at_spawn(generator()));
    std::vector<Sample> samples;
    for (const auto& [key, held] : tiles.tiles()) {
        const HeldTile* parent = tiles.find(key.parent());
        samples.push_back({held.tile, parent != nullptr ? parent->tile : nullptr, pack_tile(*held.tile)});
        for (const auto& [number, image] : images_of(*held.tile)) samples.back().pngs.push_back(encode_png(image));
        if (parent != nullptr) samples.back().packed.even_heights = {};
    }
    return samples;
}

template <class Work>
void for_each_tile(benchmark::State& state, Work work) {
    static const std::vector<Sample> samples = make_samples();
    for (size_t index = 0; state.KeepRunning(); ++index)
        benchmark::DoNotOptimize(work(samples[index % samples.size()]));
}

void generate(benchmark::State& state) {
    for_each_tile(state, [](const Sample& sample) { return make_tile(generator(), sample.tile->key); });
}

void hash_and_pack(benchmark::State& state) {
    for_each_tile(state, [](const Sample& sample) { return pack_tile(*sample.tile); });
}

void unpack_and_verify(benchmark::State& state) {
    for_each_tile(
        state, [](const Sample& sample) { return unpack_tile(sample.tile->key, sample.packed, sample.parent.get()); });
}

void decode_with_libspng(benchmark::State& state) {
    for_each_tile(state, [](const Sample& sample) {
        return std::ranges::count_if(sample.pngs,
                                     [](const Bytes& png) { return decode_png(png, tile_samples).has_value(); });
    });
}

BENCHMARK(generate)->Unit(benchmark::kMicrosecond);
BENCHMARK(hash_and_pack)->Unit(benchmark::kMicrosecond);
BENCHMARK(unpack_and_verify)->Unit(benchmark::kMicrosecond);
BENCHMARK(decode_with_libspng)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace fellwalk

BENCHMARK_MAIN();
