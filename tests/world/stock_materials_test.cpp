#include <cmath>

#include "tests/support/checks.hpp"
#include "world/base/files.hpp"
#include "world/base/maths.hpp"
#include "world/base/srgb.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

constexpr int side = 512;

Bytes shipped_file(const std::optional<Hash>& hash) {
    const std::string_view name = stock_file(hash.value_or(Hash{})).value_or("absent");
    return must(read_file(std::filesystem::path(FELLWALK_SOURCE_DIR) / "assets" / name, 1 << 20));
}

Image shipped_image(const std::optional<Hash>& hash) {
    Image image = must(decode_png(shipped_file(hash), side));
    REQUIRE(image.rect() == SampleRect::of_size(side, side));
    return image;
}

template <class ValueAt>
double mean_of(ValueAt value_at) {
    double sum = 0;
    for_each_sample(SampleRect::of_size(side, side), [&](int x, int y) { sum += value_at(x, y); });
    return sum / (side * side);
}

// How much the last line differs from the first, over the most that any two neighbouring lines differ.
double seam_contrast(const Image& image, bool columns) {
    std::array<double, side> steps{};
    for_each_sample(image.rect(), [&](int x, int y) {
        const Rgba& next = columns ? image((x + 1) % side, y) : image(x, (y + 1) % side);
        for (int channel = 0; channel < 4; ++channel) {
            steps[columns ? x : y] += std::abs(image(x, y)[channel] - next[channel]);
        }
    });
    return steps.back() / *std::max_element(steps.begin(), steps.end() - 1);
}

}  // namespace

TEST_CASE("the stock materials stand in the order that tiles name them, and are small") {
    const std::vector<TerrainMaterial> materials = stock_materials();
    REQUIRE(materials.size() == size_t(StockMaterial::sandstone) + 1);
    CHECK(materials[size_t(StockMaterial::rock)].name == "rock");
    CHECK(materials[size_t(StockMaterial::scree)].name == "scree");
    CHECK(materials.back().name == "sandstone");
    size_t bytes = 0;
    for (const TerrainMaterial& material : materials) {
        bytes += shipped_file(material.surface.image).size() + shipped_file(material.surface.normals).size();
    }
    CHECK(bytes < 4'500'000);
}

TEST_CASE("each stock material has its stated mean, and heights over the whole range") {
    for (const TerrainMaterial& material : stock_materials()) {
        CAPTURE(material.name);
        const Image image = shipped_image(material.surface.image);
        const Rgba mean = mean_colour(image);
        for (int channel = 0; channel < 3; ++channel) CHECK(std::abs(mean[channel] - material.mean[channel]) <= 1);
        CHECK(std::abs(mean_of([&](int x, int y) { return image(x, y)[3]; }) - 127.5) < 2);
        CHECK(mean_of([&](int x, int y) { return image(x, y)[3] < 32; }) > 0.05);
        CHECK(mean_of([&](int x, int y) { return image(x, y)[3] > 223; }) > 0.05);
    }
}

TEST_CASE("each stock material tiles without a seam") {
    for (const TerrainMaterial& material : stock_materials()) {
        CAPTURE(material.name);
        const Image image = shipped_image(material.surface.image);
        const Image normals = shipped_image(material.surface.normals);
        for (const bool columns : {true, false}) {
            CHECK(seam_contrast(image, columns) < 1.1);
            CHECK(seam_contrast(normals, columns) < 1.1);
            // The measure does see a seam: with the last quarter mirrored, the ends no longer meet.
            const Image broken = Image::from(image.rect(), [&](int x, int y) {
                const auto folded = [](int i) { return std::min(i, 3 * side / 2 - i); };
                return columns ? image(folded(x), y) : image(x, folded(y));
            });
            CHECK(seam_contrast(broken, columns) > 1.1);
        }
    }
}

TEST_CASE("stock normals are of unit length, level on average, and lean downhill with green up") {
    for (const TerrainMaterial& material : stock_materials()) {
        CAPTURE(material.name);
        const Image image = shipped_image(material.surface.image);
        const Image normals = shipped_image(material.surface.normals);
        const auto part = [&](int x, int y, int axis) { return normals(x, y)[axis] / 127.5 - 1; };
        const auto height = [&](int x, int y) { return image.clamped(x, y)[3]; };
        const double length = mean_of([&](int x, int y) {
            return std::sqrt(squared(part(x, y, 0)) + squared(part(x, y, 1)) + squared(part(x, y, 2)));
        });
        CHECK(std::abs(length - 1) < 0.02);
        for (const int axis : {0, 1}) CHECK(std::abs(mean_of([&](int x, int y) { return part(x, y, axis); })) < 0.02);
        CHECK(mean_of([&](int x, int y) { return part(x, y, 0) * (height(x - 1, y) - height(x + 1, y)); }) > 0.5);
        CHECK(mean_of([&](int x, int y) { return part(x, y, 1) * (height(x, y + 1) - height(x, y - 1)); }) > 0.5);
        CHECK(mean_of([&](int x, int y) { return normals(x, y)[3]; }) > 128);
    }
}

}  // namespace fellwalk
