#include <nlohmann/json.hpp>

#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/base/png.hpp"

namespace fellwalk {
namespace {

using Json = nlohmann::json;

// An L-shaped ridge, 100 units high, on a grid of 200 by 150: its stem is in the west and its foot in the south.
void write_ridge(const Terminal& terminal, const std::string& options) {
    std::string text = "ncols 200\nnrows 150\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for_each_sample(SampleRect::of_size(200, 150), [&](int column, int row) {
        text += column >= 20 && row <= 130 && ((column <= 40 && row >= 20) || (column <= 120 && row >= 110)) ? "600 "
                                                                                                             : "500 ";
    });
    must(write_file(terminal.folder / "ridge.asc", text));
    terminal.ok("rm -f w.fell; gdal_translate -q " + options + " ridge.asc ridge.tif");
}

}  // namespace

TEST_CASE_FIXTURE(
    Terminal, "an L-shaped ridge lies the same way in the file, the world, the tile image, the map and the export") {
    write_ridge(*this, "-a_srs EPSG:32632 -a_ullr 500000 5200000 502000 5198500");
    ok("fellwalk-world import w.fell ridge.tif");
    CHECK(Json::parse(ok("fellwalk-world info w.fell --json"))["size_m"] == Json{1'990, 1'490});
    CHECK(height("w.fell", 300, 300) == 600);
    CHECK(height("w.fell", 1'000, 1'200) == 600);
    CHECK(height("w.fell", 1'200, 1'000) == 500);

    ok("fellwalk-world tiles export w.fell tiles && fellwalk-world export w.fell out.tif && fellwalk-world map w.fell "
       "map.png --size 199");
    const Image tile = must(decode_png(must(read_file(folder / "tiles/height/0/0_0.png", 1 << 20)), 129));
    CHECK(tile(120, 100)[0] > tile(100, 120)[0]);
    CHECK(mentions(ok("gdalinfo out.tif"), "Size is 200, 150"));
    CHECK(ok("gdallocationinfo -valonly out.tif 100 120; gdallocationinfo -valonly out.tif 120 100") == "600\n500\n");
    // Light comes from the north-west, so the foot's north face is bright and its south face dark.
    const Image map = must(decode_png(must(read_file(folder / "map.png", 1 << 20)), 199));
    CHECK(map(100, 109)[1] > map(100, 130)[1] + 20);
}

TEST_CASE_FIXTURE(Terminal,
                  "degrees, feet and Mercator metres become true metres, and a south-up file is turned round") {
    const auto size_of = [&](const std::string& options) {
        write_ridge(*this, options);
        ok("fellwalk-world import w.fell ridge.tif");
        return Json::parse(ok("fellwalk-world info w.fell --json"))["size_m"].get<std::array<double, 2>>();
    };
    const std::array in_degrees = size_of("-a_srs EPSG:4326 -a_ullr 10 60.075 10.2 59.925");
    CHECK(in_degrees[0] == doctest::Approx(199 * 55.80).epsilon(1e-4));
    CHECK(in_degrees[1] == doctest::Approx(149 * 111.412).epsilon(1e-4));
    CHECK(size_of("-a_srs EPSG:2227 -a_ullr 6000000 2001500 6002000 2000000")[0] ==
          doctest::Approx(1'990 * 0.3048).epsilon(1e-4));
    CHECK(size_of("-a_srs EPSG:3857 -a_ullr 0 8400488 2000 8398988")[0] == doctest::Approx(995).epsilon(1e-3));
    size_of("-a_ullr 0 0 2000 1500");
    CHECK(height("w.fell", 1'000, 290) == 600);
}

TEST_CASE_FIXTURE(Terminal, "voids are counted, and filled from the land around them") {
    write_ridge(*this, "-a_nodata 600");
    CHECK(mentions(ok("fellwalk-world import w.fell ridge.tif"), "with 4011 voids"));
    CHECK(height("w.fell", 30, 120) == 500);
}

TEST_CASE_FIXTURE(Terminal, "a file that cannot be imported is named, and leaves no world") {
    write_ridge(*this, "");
    ok("head -c 20000 ridge.tif > cut.tif; echo words > text.tif; gdal_translate -q -b 1 -b 1 -b 1 ridge.asc "
       "colour.tif");
    CHECK(mentions(refusal("fellwalk-world import w.fell none.tif"), "none.tif: No such file"));
    CHECK(mentions(refusal("fellwalk-world import w.fell text.tif"), "text.tif: not a GeoTIFF"));
    CHECK(mentions(refusal("fellwalk-world import w.fell cut.tif"), "cut.tif: is damaged"));
    CHECK(mentions(refusal("fellwalk-world import w.fell colour.tif"), "3 bands"));
    CHECK(mentions(refusal("fellwalk-world import w.fell ridge.tif --spacing 0"), "the spacing is 0"));
    ok("gdal_translate -q -a_ullr 9000 150 9200 0 ridge.asc far.tif");
    CHECK(mentions(refusal("fellwalk-world import w.fell ridge.tif far.tif"), "do not adjoin"));
    CHECK(mentions(refusal("fellwalk-world import ridge.tif w.fell"), "the new world comes first"));
    CHECK(ok("ls | grep -c fell || true") == "0\n");
}

TEST_CASE_FIXTURE(Terminal, "real GeoTIFF and SRTM files import with their true heights and sizes") {
    const std::optional<std::string> index = sample_data("expected.json");
    const Json files = index ? Json::parse(text_of(*index)) : Json::object();
    for (const auto& file : files.items()) {
        if (!file.key().ends_with(".tif") && file.key() != "elevation/N42E001.hgt") continue;
        CAPTURE(file.key());
        const Json& expected = file.value();
        const double east_m = expected["metres_per_sample_x"], south_m = expected["metres_per_sample_y"];
        const std::string said =
            ok(fmt::format("rm -f w.fell; fellwalk-world import w.fell '{}'", sample_data(file.key()).value()));
        CHECK(mentions(said, fmt::format("with {} voids", expected.value("nodata_count", 0))));
        const Json info = Json::parse(ok("fellwalk-world info w.fell --json"));
        CHECK(info["spacing_m"].get<double>() == doctest::Approx(std::min(east_m, south_m)).epsilon(1e-4));
        CHECK(info["size_m"][1].get<double>() ==
              doctest::Approx((expected["height"].get<int>() - 1) * south_m).epsilon(1e-4));
        for (const Json& point : expected["points"]) {
            if (point["height"].is_null()) continue;
            // Where cells are not square, a source sample can fall between two of the world's.
            const double tolerance_m = east_m == south_m ? 0.04 : south_m / 5;
            CHECK(std::abs(height("w.fell", point["column"].get<int>() * east_m, point["row"].get<int>() * south_m) -
                           point["height"].get<double>()) <= tolerance_m);
        }
    }
}

}  // namespace fellwalk
