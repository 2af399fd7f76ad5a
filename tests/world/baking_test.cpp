#include <random>
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/shell.hpp"
#include "world/baking/bake.hpp"
#include "world/baking/baked_mesh.hpp"
#include "world/base/files.hpp"
#include "world/packing/packed_tile.hpp"
#include "world/sources/generators.hpp"
#include "world/tiles/surface.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

const Generator& highlands() {
    static const Generator generator = must(make_generator({"highlands", 1}));
    return generator;
}

Tile highland_tile(int level, int tiles_east = 0, int tiles_south = 0) {
    const TileKey key = highlands().source->shape().tile_at({10'200, 4'400}, level);
    return make_tile(*highlands().source, {level, key.x + tiles_east, key.z + tiles_south});
}

// Waves, a cliff, noise and a pool.
Tile random_tile(unsigned seed) {
    std::mt19937 random(seed);
    const TileKey key{0, -3, 2};
    const double swell = double(random() % 9'000), pace = double(random() % 100) / 700;
    const unsigned noise = 1 + random() % 8;
    const int cliff = key.samples().west + int(random() % 128);
    Tile tile{key, Heights::from(key.samples(), [&](int x, int z) {
                  return uint16_t(10'000 + swell * std::sin(pace * x) * std::cos(pace * z / 3) +
                                  (x + z % 7 > cliff ? 45'000 : 0) + double(random() % noise));
              })};
    tile.water = Heights::from(key.samples(), [](int /*x*/, int z) { return uint16_t(z % 128 < 40 ? 10'000 : 0); });
    return tile;
}

int largest_gap(const Heights& one, const Heights& other) {
    int largest = 0;
    for_each_sample(one.rect(), [&](int x, int z) { largest = std::max(largest, std::abs(one(x, z) - other(x, z))); });
    return largest;
}

// Found the slow way, with none of the baker's code: every triangle, over all of its box.
double largest_gap(const BakedMesh& mesh, const Heights& heights) {
    const auto real = [&](int x, int z) { return double(heights(heights.rect().west + x, heights.rect().north + z)); };
    double largest = 0;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const BakedVertex a = mesh.vertices[mesh.indices[first]], b = mesh.vertices[mesh.indices[first + 1]],
                          c = mesh.vertices[mesh.indices[first + 2]];
        const double area = (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
        const SampleRect box{std::min({a.x, b.x, c.x}), std::min({a.z, b.z, c.z}), std::max({a.x, b.x, c.x}),
                             std::max({a.z, b.z, c.z})};
        for_each_sample(box, [&](int x, int z) {
            const double u = ((x - a.x) * (c.z - a.z) - (c.x - a.x) * (z - a.z)) / area;
            const double v = ((b.x - a.x) * (z - a.z) - (x - a.x) * (b.z - a.z)) / area;
            if (u < 0 || v < 0 || u + v > 1 + 1e-12) return;
            const double drawn = (1 - u - v) * real(a.x, a.z) + u * real(b.x, b.z) + v * real(c.x, c.z);
            largest = std::max(largest, std::abs(drawn - real(x, z)));
        });
    }
    return largest;
}

struct TriangleCounts {
    size_t mesh = 0, grid = 0;
};

// The grid is that of every second sample. Each mesh is baked at the largest error that it has over the same tile.
TriangleCounts count_at_equal_error(const std::vector<Tile>& tiles) {
    TriangleCounts counts{.grid = tiles.size() * tile_cells * tile_cells / 2};
    for (const Tile& tile : tiles) {
        const int error = displacement_from_parent(tile.heights, tile.key.samples());
        counts.mesh += bake(tile, uint16_t(error)).mesh.indices.size() / 3;
    }
    return counts;
}

// Indexed across the world.
std::set<std::array<int, 3>> vertices_in(const Tile& baked, const SampleRect& rect) {
    std::set<std::array<int, 3>> found;
    for (const BakedVertex& vertex : baked.mesh.vertices) {
        const int x = baked.key.samples().west + vertex.x, z = baked.key.samples().north + vertex.z;
        if (rect.contains(x, z)) found.insert({x, z, vertex.height});
    }
    return found;
}

// The two triangles of a flat tile.
BakedMesh square() {
    return {{{0, 0, 5}, {128, 0, 5}, {0, 128, 5}, {128, 128, 5}}, {3, 0, 2, 0, 3, 1}};
}

}  // namespace

TEST_CASE("a baked mesh keeps its bound at every sample, of the ground and of the water") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        const Tile tile = random_tile(seed);
        const auto error = uint16_t(seed * seed * seed);
        const Tile baked = bake(tile, error);
        const Heights surface = Heights::from(
            tile.key.samples(), [&](int x, int z) { return std::max(tile.heights(x, z), tile.water(x, z)); });
        REQUIRE(is_sound(baked.mesh));
        CHECK(largest_gap(baked.mesh, tile.heights) <= error + 1e-6);
        CHECK(largest_gap(baked.mesh, surface) <= error + 1e-6);
        CHECK(largest_gap(baked.heights, tile.heights) <= error);
        const Tile unpacked = must(unpack_tile(tile.key, pack_baked_tile(baked, {})));
        CHECK(unpacked.heights == baked.heights);
        CHECK(unpacked.water == tile.water);
        CHECK(unpacked.mesh.indices.size() == baked.mesh.indices.size());
        CHECK(vertices_in(unpacked, tile.key.samples()) == vertices_in(baked, tile.key.samples()));
    }
}

TEST_CASE("baked neighbours share their border's vertices, and a coarser mesh lies within its stop error") {
    const WorldShape& shape = highlands().source->shape();
    const uint16_t error = bake_error(shape, 2);
    const Tile tile = highland_tile(2), baked = bake(tile, error);
    for (const Tile& neighbour : {bake(highland_tile(2, 1, 0), error), bake(highland_tile(2, 0, 1), error)}) {
        const SampleRect border = tile.key.samples().overlap(neighbour.key.samples());
        CHECK(vertices_in(baked, border).size() > 2);
        CHECK(vertices_in(baked, border) == vertices_in(neighbour, border));
    }
    Tile parent = highland_tile(3);
    parent.stop_errors[tile.key.quadrant()] = uint16_t(displacement_from_parent(tile.heights, tile.key.samples()));
    parent = bake(parent, bake_error(shape, 3));
    double widest = 0;
    for_each_sample(tile.key.samples(), [&](int x, int z) {
        widest = std::max(widest, std::abs(surface_at(parent.heights, x / 2.0, z / 2.0).height - baked.heights(x, z)));
    });
    CHECK(widest <= parent.stop_errors[tile.key.quadrant()] + error);
}

TEST_CASE("on highlands, a mesh has at most a third of the triangles of a grid with the same maximum error") {
    for (const int level : {0, 2, 4}) {
        const TriangleCounts counts = count_at_equal_error({highland_tile(level), highland_tile(level, 1, 0)});
        MESSAGE("level ", level, ": ", counts.mesh, " triangles against ", counts.grid);
        CHECK(3 * counts.mesh <= counts.grid);
    }
}

TEST_CASE("so has a mesh of real mountains, hills and coast") {
    for (const char* name : {"N41E001.hgt", "N42E001.hgt", "N43E007.hgt"}) {
        const std::optional<std::string> file = sample_data(std::string("elevation/") + name);
        if (!file) return;
        const Bytes bytes = must(read_file(*file, 1 << 28));
        const auto side = int(std::lround(std::sqrt(double(bytes.size()) / 2)));
        std::vector<Tile> tiles;
        for_each_sample({0, 0, 4, 4}, [&](int column, int row) {
            const TileKey key{0, 2 * column, row};
            Heights heights = Heights::from(key.samples(), [&](int x, int z) {
                const size_t at = 2 * size_t(z * side + x);
                return uint16_t(1'000 + int16_t(bytes[at] << 8 | bytes[at + 1]));
            });
            // A void would spoil the grid's error, and open sea would flatter the mesh.
            const auto [low, high] = std::ranges::minmax(heights.values());
            if (high > low && high < 10'000) tiles.push_back({key, std::move(heights)});
        });
        REQUIRE_FALSE(tiles.empty());
        const TriangleCounts counts = count_at_equal_error(tiles);
        MESSAGE(std::string(name), ": ", counts.mesh, " triangles against ", counts.grid);
        CHECK(3 * counts.mesh <= counts.grid);
    }
}

TEST_CASE("a mesh that would leave a hole, fold over or read out of range is refused") {
    REQUIRE(unpack_mesh(pack_mesh(square())));
    const auto is_refused = [](std::vector<uint16_t> indices, BakedVertex extra = {64, 64, 9}) {
        BakedMesh mesh = square();
        mesh.vertices.push_back(extra);
        mesh.indices = std::move(indices);
        return !is_sound(mesh);
    };
    CHECK_FALSE(is_refused({0, 2, 4, 2, 3, 4, 3, 1, 4, 1, 0, 4}));
    CHECK(is_refused({0, 2, 4, 2, 3, 4, 3, 1, 4, 1, 0, 4}, {200, 64, 9}));
    CHECK(is_refused({3, 0, 2}));
    CHECK(is_refused({3, 0, 2, 3, 0, 2}));
    CHECK(is_refused({3, 0, 2, 0, 1, 3}));
    CHECK(is_refused({3, 0, 2, 0, 3, 5}));
    CHECK(is_refused({3, 0, 2, 0, 3, 1, 3, 0, 2, 0, 3, 1}));
    CHECK(is_refused({3, 0, 2, 3, 1, 4, 1, 0, 4}));  // A vertex in the middle of a neighbour's side makes a crack.
    BakedMesh folded = square();
    folded.indices = {3, 0, 2, 3, 0, 2};
    CHECK_FALSE(unpack_mesh(pack_mesh(folded)));
}

TEST_CASE("a packed mesh that is cut short or damaged at any byte is refused") {
    const Tile baked = bake(random_tile(3), 6'000);
    const PackedTile packed = pack_baked_tile(baked, {});
    const Bytes whole = packed.mesh.value().bytes;
    for (size_t at = 0; at < whole.size(); ++at) {
        CHECK_FALSE(unpack_mesh(ByteSpan(whole).first(at)));
        PackedTile damaged = packed;
        damaged.mesh.value().bytes[at] ^= uint8_t(1 << at % 8);
        CHECK_FALSE(unpack_tile(baked.key, damaged));
    }
}

TEST_CASE("nobody walks on a baked tile") {
    TilePyramid tiles = whole_pyramid(FormulaSource(finite_shape(128), [](double, double) { return 5.0; }));
    const TilePtr exact = tiles.find({0, 0, 0})->tile;
    const WalkState walker{.feet = {60, 5, 60}};
    tiles.insert(std::make_shared<const Tile>(bake(*exact, 1)));
    CHECK_FALSE(tiles.ground_at({60, 60}));
    CHECK(tiles.best_ground_at({60, 60}).value().height_m == 5);
    CHECK_FALSE(step_walk(walker, {}, tiles));
    CHECK_FALSE(step_walk(walker, {.fly = true}, tiles));
    tiles.insert(exact);
    CHECK(step_walk(walker, {}, tiles));
}

}  // namespace fellwalk
