#include "world/sources/planting.hpp"

#include <map>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/outdoors/stock.hpp"
#include "world/sources/raster_source.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

using enum StockObject;

bool is_tree(uint16_t id) {
    return id >= uint16_t(spruce) && id <= uint16_t(birch);
}

int weight(const std::vector<Splat>& splats, StockMaterial material, int x, int z) {
    const size_t image = size_t(material) / 4;
    return image < splats.size() && !splats[image].empty() ? splats[image](x, z)[size_t(material) % 4] : 0;
}

// Visits every object of 144 tiles spread over 24 km.
void for_each_object(const Source& source, const std::function<void(const Tile&, int x, int z, Placement)>& visit) {
    for_each_sample({-6, -6, 5, 5}, [&](int column, int row) {
        const Tile tile = make_tile(source, {0, 16 * column + 5, 16 * row - 7});
        for_each_sample(tile.objects.rect(), [&](int x, int z) {
            if (const Placement placed = Placement::of(tile.objects(x, z)); placed.id != 0) visit(tile, x, z, placed);
        });
    });
}

std::map<StockObject, int> census(const Source& source) {
    std::map<StockObject, int> counts;
    for_each_object(source, [&](const Tile&, int, int, Placement placed) { ++counts[StockObject(placed.id)]; });
    return counts;
}

}  // namespace

TEST_CASE("nothing stands in water or on a cliff, trees stand upright below the tree line, and only stones lean") {
    const std::unique_ptr<Source> source = make_highlands({});
    const HeightRange range = source->shape().range;
    int drowned = 0, on_cliffs = 0, too_high = 0, leaning_plants = 0, leaning_stones = 0;
    std::array<int, Placement::y_steps> turns{};
    for_each_object(*source, [&](const Tile& tile, int x, int z, Placement placed) {
        const double ground_m = range.metres(tile.heights(x, z));
        const double rise =
            std::hypot(tile.heights(x + 1, z) - tile.heights(x, z), tile.heights(x, z + 1) - tile.heights(x, z));
        drowned += int(ground_m <= 0 || (!tile.water.empty() && tile.water(x, z) > tile.heights(x, z)));
        on_cliffs += int(rise * range.step_m > 1.7);
        too_high += int(is_tree(placed.id) && ground_m > HighlandsSettings{}.snow_line_m - 200);
        const bool is_stone = placed.id == uint16_t(boulder) || placed.id == uint16_t(stone);
        (is_stone ? leaning_stones : leaning_plants) += int(placed.x_turn != 0 || placed.z_turn != 0);
        ++turns[placed.y_turn];
    });
    CHECK(drowned == 0);
    CHECK(on_cliffs == 0);
    CHECK(too_high == 0);
    CHECK(leaning_plants == 0);
    CHECK(leaning_stones > 100);
    CHECK(std::ranges::min(turns) > std::ranges::max(turns) / 2);
}

TEST_CASE("the Alps have every kind of tree and no cactus, and a desert has cacti and red rock") {
    std::map<StockObject, int> counts = census(*make_highlands({}));
    for (const StockObject kind : {spruce, pine, oak, birch, bush, boulder, stone}) CHECK(counts[kind] > 20);
    CHECK(counts[cactus] == 0);

    const std::shared_ptr<const Source> desert = must(make_generator(generator_presets().back().choice)).source;
    counts = census(*desert);
    CHECK(counts[cactus] > 100);
    CHECK(counts[spruce] + counts[pine] + counts[oak] + counts[birch] < counts[cactus] / 10);
    CHECK(make_tile(*desert, {6, 0, 0}).splats.size() == 3);
}

TEST_CASE("about a third of the land is wooded, on a floor of litter") {
    const std::unique_ptr<Source> source = make_highlands({});
    const Landscape land = source->landscape(8, {-128, -128, 128, 128});
    double samples = 0, trees = 0, litter = 0;
    for_each_sample(land.heights.rect(), [&](int x, int z) {
        samples += int(source->shape().range.metres(land.heights(x, z)) > 0);
        trees += Cover::of(land.cover(x, z)).density * ground_per_tree_m2 / Cover::counted_cells;
        litter += weight(land.splats, StockMaterial::litter, x, z) / 255.0;
    });
    CHECK(std::abs(trees / samples - 0.33) < 0.06);
    CHECK(std::abs(litter - trees) < 0.05 * trees);
}

TEST_CASE("cover counts the trees that are really planted, and names their kind") {
    const std::array sources{make_highlands({}), must(make_diamond_square({})),
                             must(make_diamond_square({.spacing_m = 0.5}))};
    for (const std::unique_ptr<Source>& source : sources) {
        double planted = 0, covered = 0, named = 0;
        for_each_sample({-3, -3, 2, 2}, [&](int column, int row) {
            const TileKey key{0, 20 * column, 20 * row};
            const Landscape near = source->landscape(0, key.samples());
            const Landscape far = source->landscape(3, key.samples().halved().halved().halved());
            for_each_sample(cells_of(key), [&](int x, int z) {
                const Cover cover = far.cover.empty() ? Cover{} : Cover::of(far.cover((x + 4) >> 3, (z + 4) >> 3));
                const uint16_t id = near.objects.empty() ? 0 : Placement::of(near.objects(x, z)).id;
                covered += double(cover.density) / Cover::counted_cells;
                planted += int(is_tree(id));
                named += int(id != 0 && id == cover.kind);
            });
        });
        CHECK(planted > 500);
        CHECK(std::abs(covered - planted) < 0.1 * planted);
        CHECK(named > 0.65 * planted);
    }
}

TEST_CASE("a raster is planted unless it brings its own weights") {
    const SampleRect all = SampleRect::of_size(129, 129);
    const auto hill = Heights::from(all, [](int x, int /*z*/) { return endless_shape.range.step(500 + 9 * x); });
    const WorldShape shape{30, endless_shape.range, GroundPos{3'840, 3'840}};
    CHECK(!make_tile(RasterSource(shape, hill), {}).objects.empty());
    CHECK(make_tile(RasterSource(shape, hill, Splat(all, {255})), {}).objects.empty());
}

}  // namespace fellwalk
