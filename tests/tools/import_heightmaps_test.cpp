// Sources with no place on a map: pictures, bare samples and splat maps.

#include <bit>

#include "tests/tools/import_support.hpp"

namespace fellwalk {
namespace {

const Grid<double> land = hills(SampleRect::of_size(140, 90));

template <class ColourAt>
void write_picture(const Terminal& terminal, const std::string& name, const SampleRect& size, ColourAt&& colour_at) {
    must(write_file(terminal.folder / name, encode_png(Image::from(size, colour_at))));
}

// `code` gives R * 65,536 + G * 256 + B. Alpha varies, and must not matter.
template <class Code>
void write_coded(const Terminal& terminal, Code&& code) {
    write_picture(terminal, "coded.png", land.rect(), [&](int x, int z) {
        const auto value = int(code(land(x, z)));
        return Rgba{uint8_t(value >> 16), uint8_t(value >> 8), uint8_t(value), uint8_t(x)};
    });
}

template <class Stored>
void write_bare(const Terminal& terminal, const std::string& name, const Grid<double>& values, std::endian order) {
    Bytes bytes;
    for (const double value : values.values()) {
        auto sample = std::bit_cast<std::array<uint8_t, sizeof(Stored)>>(Stored(value));
        if (order != std::endian::native) std::ranges::reverse(sample);
        bytes.insert(bytes.end(), sample.begin(), sample.end());
    }
    must(write_file(terminal.folder / name, bytes));
}

Grid<double> scaled(const Grid<double>& values, double scale, double offset = 0) {
    return Grid<double>::from(values.rect(), [&](int x, int z) { return offset + scale * values(x, z); });
}

}  // namespace

TEST_CASE_FIXTURE(Importer, "Terrain-RGB, Terrarium and R+G are told apart, and a doubt names its flag") {
    write_coded(*this, [](double height_m) { return (height_m + 10'000) * 10; });
    CHECK(mentions(import("coded.png"), "terrain-rgb"));
    CHECK(worst_error_m(land) == 0);
    write_coded(*this, [](double height_m) { return (height_m + 32'768.25) * 256; });
    CHECK(mentions(import("coded.png"), "terrarium"));
    CHECK(worst_error_m(scaled(land, 1, 0.25)) == 0);
    write_coded(*this, [](double height_m) { return height_m * 7 * 256; });
    CHECK(mentions(import("coded.png"), "(--source-range)"));
    CHECK(worst_error_m(scaled(land, 7.0 / 64)) == 0);

    write_coded(*this, [](double height_m) { return (height_m + 32'768) * 256; });
    CHECK(mentions(refused("coded.png"), "--encoding terrarium or --encoding rg"));
    import("coded.png --encoding terrarium");
    CHECK(worst_error_m(land) == 0);
    write_coded(*this, [](double height_m) { return int(height_m / 10) * 0x010101 + 0x402000; });
    CHECK(mentions(refused("coded.png"), "is a picture in colour"));
}

TEST_CASE_FIXTURE(Importer, "an 8-bit map loses its terraces and keeps its levels, in every picture format") {
    const Grid<double> stairs =
        Grid<double>::from(SampleRect::of_size(200, 20), [](int x, int) { return 100 + std::floor(x / 10.0); });
    write_grid("stairs.asc", stairs);
    for (const std::string name : {"stairs.bmp", "stairs.jpg", "stairs.png"}) {
        ok("gdal_translate -q -ot Byte --config GDAL_PAM_ENABLED NO stairs.asc " + name +
           (name == "stairs.jpg" ? " -co QUALITY=100" : ""));
        import(name + " --source-range 0,255");
        CHECK(worst_error_m(stairs) < (name == "stairs.jpg" ? 1.5 : 0.5));
    }
    const std::vector<double> smooth_m = heights_m();
    for (size_t x = 30; x < 170; ++x) CHECK(std::abs(smooth_m[x + 1] - smooth_m[x] - 0.1) < 0.04);

    Bytes tga{0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 8, 0, 30, 40, 10, 20};  // Its bottom row comes first.
    must(write_file(folder / "corner.tga", tga));
    import("corner.tga --source-range 0,255 --keep-terraces");
    CHECK(heights_m() == std::vector<double>{10, 20, 30, 40});
}

TEST_CASE_FIXTURE(Importer, "the type, byte order and shape of bare samples are worked out") {
    using enum std::endian;
    // The second has as many samples as a square, and the last as many bytes as a square of floats.
    for (const SampleRect& size :
         {SampleRect::of_size(129, 129), SampleRect::of_size(50, 200), SampleRect::of_size(256, 128)}) {
        const Grid<double> values = hills(size);
        const auto reads = [&](const char* encoding, const Grid<double>& expected_m) {
            CHECK(mentions(import("bare.raw"),
                           fmt::format("bare {} samples; {} x {}", encoding, size.width(), size.depth())));
            CHECK(worst_error_m(expected_m) == 0);
        };
        write_bare<uint16_t>(*this, "bare.raw", scaled(values, 37), big);
        reads("u16be", scaled(values, 37.0 / 64));
        write_bare<int16_t>(*this, "bare.raw", scaled(values, 1, -750), little);
        reads("i16le", scaled(values, 1, -750));
        write_bare<float>(*this, "bare.raw", scaled(values, 1.0 / 2'048), little);
        reads("f32le", scaled(values, 0.5));
    }
    uint32_t state = 1;
    const Grid<double> noise = Grid<double>::from(
        SampleRect::of_size(60, 40), [&](int, int) { return (state = state * 1'664'525 + 1'013'904'223) >> 17; });
    write_bare<uint16_t>(*this, "noise.raw", noise, little);
    CHECK(mentions(refused("noise.raw"), "--source-size and --encoding"));
    import("noise.raw --source-size 60x40 --encoding u16le");
    CHECK(worst_error_m(scaled(noise, 1.0 / 64)) == 0);
}

TEST_CASE_FIXTURE(Importer, "a splat map of any size shows what its author meant") {
    write_grid("land.asc", hills(SampleRect::of_size(129, 129)));
    // The weights in the north-east, where the map has `corner`. A tile image's row is x.
    const auto weights_of = [&](Rgba corner, Rgba elsewhere) {
        write_picture(*this, "splat.png", SampleRect::of_size(700, 30),
                      [&](int x, int z) { return x > 350 && z < 15 ? corner : elsewhere; });
        import("land.asc --splat splat.png");
        ok("rm -rf tiles; fellwalk-world tiles export w.fell tiles");
        const Result<Bytes> file = read_file(folder / "tiles/splat0/0/0_0.png", 1 << 20);
        return file ? must(decode_png(*file, 129))(10, 120) : Rgba{};
    };
    CHECK(weights_of({0, 255, 0, 255}, {255, 0, 0, 255}) == Rgba{0, 255, 0, 0});
    CHECK(weights_of({0, 0, 55, 200}, {255, 0, 0, 0}) == Rgba{0, 0, 55, 200});
    CHECK(weights_of({0, 0, 255, 0}, {0, 0, 0, 255}) == Rgba{0, 0, 255, 0});
    CHECK(weights_of({0, 0, 0, 255}, {0, 0, 0, 255}) == Rgba{});
}

TEST_CASE_FIXTURE(Importer, "PNG of every colour type, depth and interlacing gives the values that it stores") {
    const std::optional<std::string> suite = sample_data("pngsuite");
    if (!suite) return;
    for (const auto& entry : std::filesystem::directory_iterator(*suite)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with("basi") && !name.starts_with("basn0") && !name.starts_with("g25") &&
            !name.starts_with("tbw") && !name.starts_with("s01"))
            continue;
        CAPTURE(name);
        const bool is_deep = name.ends_with("16.png");
        import(fmt::format("'{}' --encoding grey --keep-terraces --source-range 0,{}", entry.path().string(),
                           is_deep ? 65'535.0 / 256 : 255));
        const Bytes file = must(read_file(entry.path(), 1 << 20));
        const Image high_bytes = must(decode_png(file, 64));
        const Result<Grid<uint16_t>> whole = decode_grey16_png(file, 64);
        const std::vector<double> found = heights_m();
        for (size_t at = 0; at < found.size(); ++at) {
            REQUIRE(int(found[at]) == high_bytes.values()[at % high_bytes.values().size()][0]);
            if (whole) REQUIRE(found[at] * 256 == whole->values()[at]);
        }
    }
}

}  // namespace fellwalk
