#include <rapidcheck.h>

#include <numeric>
#include <random>
#include <thread>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/world/golden_hashes.hpp"
#include "world/sources/spawn.hpp"
#include "world/tiles/surface.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

struct Relief {
    double highest_m = 0, mean_slope = 0;
    double tallest_spike_m = 0;  // The most that a sample stands above all four of its neighbours.
};

Relief relief_of(const DiamondSquareSettings& settings) {
    const std::unique_ptr<Source> source = must(make_diamond_square(settings));
    const Heights heights = source->heights(0, {0, 0, 128, 128});
    const HeightRange range = source->shape().range;
    Relief relief;
    for_each_sample(heights.rect().grown(-1), [&](int x, int z) {
        const int around = std::max({heights(x - 1, z), heights(x + 1, z), heights(x, z - 1), heights(x, z + 1)});
        relief.highest_m = std::max(relief.highest_m, range.metres(heights(x, z)));
        relief.tallest_spike_m = std::max(relief.tallest_spike_m, (heights(x, z) - around) * range.step_m);
        relief.mean_slope += std::hypot(heights(x + 1, z) - heights(x, z), heights(x, z + 1) - heights(x, z)) *
                             range.step_m / settings.spacing_m / 127 / 127;
    });
    return relief;
}

}  // namespace

TEST_CASE("generated land matches its golden hashes") {
    CHECK(golden_hash_mismatches() == "");
}

TEST_CASE("any generated tile agrees with its neighbours and its parent, even 10,000 km out") {
    CHECK(rc::check([](uint64_t seed) {
        const std::unique_ptr<Source> source = seed % 3 == 0 ? make_diamond_square({seed}).value() : make_highlands({});
        const int level = *rc::gen::inRange(0, 7), far = *rc::gen::element(0, 78'336, -78'336) >> level;
        const auto near = rc::gen::inRange(-(100 >> level) - 1, (100 >> level) + 1);
        const TileKey key{level, far + *near, -far + *near};
        TilePyramid tiles(source->shape());
        for (const TileKey each :
             {key, key.parent(), TileKey{level, key.x + 1, key.z}, TileKey{level, key.x, key.z + 1}}) {
            tiles.insert(std::make_shared<const Tile>(make_tile(*source, each)));
        }
        RC_ASSERT(is_consistent(tiles));
        Grid<int> totals(key.samples());
        for (const Splat& splat : tiles.find(key)->tile->splats) {
            for_each_sample(splat.rect(), [&](int x, int z) {
                totals(x, z) += std::accumulate(splat(x, z).begin(), splat(x, z).end(), 0);
            });
        }
        RC_ASSERT(totals == Grid<int>(key.samples(), 255));
    }));
}

TEST_CASE("generation gives the same tiles in a shuffled order on eight threads") {
    for (const std::string& name : generator_names()) {
        CAPTURE(name);
        const GeneratorChoice choice{name, 5};
        std::vector<TileKey> keys(48);
        for (int index = 0; index < 48; ++index) keys[index] = {index % 6, index % 4 - 2, index / 8 - 3};
        std::ranges::shuffle(keys, std::mt19937(1));
        std::vector<Hash> shuffled(keys.size());
        {
            // As a server's workers do, each opens its own source, and they all ask for the new land at once.
            std::vector<std::jthread> threads;
            for (size_t first = 0; first < 8; ++first) {
                threads.emplace_back([&, first] {
                    const std::shared_ptr<const Source> source = make_generator(choice).value().source;
                    for (size_t index = first; index < keys.size(); index += 8)
                        shuffled[index] = hash_of(make_tile(*source, keys[index]));
                });
            }
        }
        const std::shared_ptr<const Source> source = must(make_generator(choice)).source;
        for (size_t index = keys.size(); index-- > 0;)
            CHECK(hash_of(make_tile(*source, keys[index])) == shuffled[index]);
    }
}

TEST_CASE("a low maximum height gives rolling hills, and a high one gives mountains that are not spikes") {
    for (uint64_t seed = 1; seed <= 8; ++seed) {
        CAPTURE(seed);
        const Relief hills = relief_of({seed, 100, 8, -5, 5, 1'024}),
                     mountains = relief_of({seed, 800, 8, -5, 5, 1'024});
        CHECK((hills.highest_m > 25 && hills.highest_m <= 100));
        CHECK(hills.mean_slope > 0.04);
        CHECK(hills.mean_slope < 0.4);
        CHECK(mountains.highest_m <= 800);
        CHECK(mountains.mean_slope < 1.2);
        CHECK(mountains.tallest_spike_m < 8);
    }
}

TEST_CASE("a generator setting out of range is refused, with the range") {
    CHECK(
        mentions(error_of(make_diamond_square({.spacing_m = 0})), "the spacing is 0 m, and must be from 0.05 to 1000"));
    CHECK(mentions(error_of(make_diamond_square({.max_height_m = std::nan("")})), "maximum height"));
    CHECK(mentions(error_of(make_diamond_square({.seeding_low_m = 300})), "bottom of the seeding range"));
}

TEST_CASE("every parameter is refused beyond either end of its range, and by the other generator") {
    for (const GeneratorParameter& parameter : generator_parameters()) {
        const std::string range = fmt::format("must be from {:.10g} to {:.10g}", parameter.low, parameter.high);
        for (const double value : {parameter.low - 0.01, parameter.high + 0.01, std::nan("")}) {
            const std::string error = error_of(make_generator({parameter.generator, 1, {{parameter.name, value}}}));
            CHECK((mentions(error, parameter.name) && mentions(error, range)));
        }
        const std::string& other = generator_names()[generator_names()[0] == parameter.generator ? 1 : 0];
        CHECK(mentions(error_of(make_generator({other, 1, {{parameter.name, parameter.high}}})),
                       "belongs to the generator"));
    }
    CHECK(mentions(error_of(make_generator({"highlands", 1, {{"height", 1}}})), "it has relief, feature-size"));
    CHECK(mentions(error_of(make_generator({"hilands"})), "did you mean \"highlands\""));
}

TEST_CASE("a generator writes out every default, and is the same when made from them") {
    for (const GeneratorPreset& preset : generator_presets()) {
        const Generator generator = must(make_generator(preset.choice));
        CHECK(generator.choice.values.size() == 6);
        CHECK(must(make_generator(generator.choice)).choice.values == generator.choice.values);
    }
    CHECK(generator_presets()[0].choice.values.empty());
}

TEST_CASE("players start on dry, gentle ground, with nothing in their way") {
    std::vector<GeneratorChoice> choices;
    for (uint64_t seed = 1; seed <= 3; ++seed) {
        choices.push_back(choice_of(DiamondSquareSettings{.seed = seed, .seeding_low_m = -150, .seeding_high_m = 150}));
        choices.push_back(choice_of(HighlandsSettings{seed}));
    }
    for (const GeneratorPreset& preset : generator_presets()) choices.push_back(preset.choice);
    for (const GeneratorChoice& choice : choices) {
        CAPTURE(choice.name);
        CAPTURE(choice.seed);
        const std::shared_ptr<const Source> source = must(make_generator(choice)).source;
        const GroundPos place = choose_spawn(*source).place;
        const int x = int(place.x_m), z = int(place.z_m);
        const Landscape land = source->landscape(0, SampleRect{x, z, x, z}.grown(2));
        const HeightRange range = source->shape().range;
        const auto [lowest, highest] = std::ranges::minmax(land.heights.values());
        CHECK(range.metres(lowest) > 0);
        CHECK((highest - lowest) * range.step_m < 0.35 * 4 * 1.42);
        CHECK((land.water.empty() || land.water(x, z) < lowest));
        CHECK(land.objects.empty());
    }
}

TEST_CASE("a map whose middle is far out at sea starts its players on its coast") {
    class Coast final : public Source {
    public:
        const WorldShape& shape() const override { return land_.shape(); }
        std::optional<double> sea_level_m() const override { return 0; }
        Heights heights(int level, const SampleRect& rect) const override { return land_.heights(level, rect); }
        Landscape landscape(int level, const SampleRect& rect) const override { return land_.landscape(level, rect); }

    private:
        FormulaSource land_{finite_shape(80'000), [](double x_m, double /*z_m*/) { return (9'000 - x_m) / 100; }};
    };
    CHECK(choose_spawn(Coast()).place.x_m < 9'000);
}

TEST_CASE("a height range has a power-of-two step and room to spare") {
    CHECK(HeightRange::around(556, 3'373).step_m == 1.0 / 16);
    CHECK(HeightRange::around(-5, 100).step_m == 1.0 / 32);
    CHECK(rc::check([] {
        const double low_m = *rc::gen::inRange(-11'000, 3'000), high_m = low_m + *rc::gen::inRange(0, 20'000);
        const HeightRange range = HeightRange::around(low_m, high_m);
        RC_ASSERT(range.low_m <= low_m - 499 && range.high_m() >= high_m + 499);
        RC_ASSERT(range.metres(range.step(low_m)) == low_m);
    }));
}

TEST_CASE("a measured stop error bounds a peak that the tile's own samples miss") {
    const TilePyramid tiles = whole_pyramid(
        FormulaSource(finite_shape(512), [](double x, double z) { return x == 301 && z == 77 ? 40.0 : 0.0; }));
    const Tile& root = *tiles.find({2, 0, 0})->tile;
    CHECK(std::ranges::max(root.heights.values()) == endless_shape.range.step(0));
    CHECK(root.stop_errors == StopErrors{0, 40 * 16, 0, 0});
}

}  // namespace fellwalk
