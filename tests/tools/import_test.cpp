#include <csignal>

#include "tests/tools/import_support.hpp"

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
    CHECK(size_of("-a_srs EPSG:3857 -a_ullr 0 8400488 2000 8398988")[0] == doctest::Approx(997.5).epsilon(1e-4));
    CHECK(size_of("-a_ullr 10 60.075 10.2 59.925") == in_degrees);
    size_of("-a_srs EPSG:2227 -a_ullr 6000000 2001500 6002000 2000000");
    CHECK(height("w.fell", 0, 0) == doctest::Approx(152.4).epsilon(1e-4));
    size_of("-a_ullr 0 0 2000 1500");
    CHECK(height("w.fell", 1'000, 290) == 600);
}

TEST_CASE_FIXTURE(Importer, "voids are counted and filled smoothly, declared or not") {
    const Grid<double> slope =
        Grid<double>::from(SampleRect::of_size(90, 1'100), [](int x, int z) { return 900.0 + 2 * x + z; });
    for (const double mark : {-9'999.0, -32'767.0, -999.0, 0.0, 5.0}) {
        CAPTURE(mark);
        Grid<double> holed = slope;
        holed.paste(Grid<double>({20, 1'000, 59, 1'049}, mark));  // Across two bands of rows.
        write_grid("holed.asc", holed);
        CHECK(mentions(import(mark == 5 ? "holed.asc --nodata 5" : "holed.asc"), "with 2000 voids"));
        CHECK(worst_error_m(slope) < 1.5);
    }
    write_ridge(*this, "-a_nodata 600");
    CHECK(mentions(import("ridge.tif"), "with 4011 voids"));
    CHECK(height("w.fell", 30, 120) == 500);
}

TEST_CASE_FIXTURE(Importer, "adjoining files make one world, also from an archive and in GDAL's other formats") {
    const Grid<double> whole = hills(SampleRect::of_size(150, 60));
    write_grid("west.asc", whole.cropped({0, 0, 79, 59}));
    write_grid("east.asc", whole.cropped({79, 0, 149, 59}), "xllcorner 79\nyllcorner 0\ncellsize 1");
    ok("gdal_translate -q -of HFA east.asc east.img && cmake -E tar cf both.zip --format=zip west.asc east.img");
    write_grid("whole.asc", whole);
    ok("gdal_translate -q -ot UInt16 -co WORLDFILE=YES whole.asc whole.png");
    for (const char* files : {"east.img west.asc", "both.zip", "whole.png"}) {
        CHECK(mentions(import(files), "with 0 voids"));
        CHECK(worst_error_m(whole) == 0);
    }
}

TEST_CASE_FIXTURE(Importer, "a file that cannot be imported is named, and leaves no world") {
    write_ridge(*this, "");
    ok("head -c 20000 ridge.tif > cut.tif; echo words > text.tif; gdal_translate -q -b 1 -b 1 -b 1 ridge.asc "
       "bands.tif; sed 's/500 600/500 n.a./' ridge.asc > word.asc; sed 's/500 600/500/' ridge.asc > short.asc; "
       "sed 's/600/1,600/g' ridge.asc > comma.asc; gdal_translate -q -a_ullr 9000 150 9200 0 ridge.asc far.tif");
    ok("gdal_translate -q -of VRT -outsize 300000 2 ridge.tif wide.vrt");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"none.tif", "none.tif: No such file"},
        {"text.tif", "text.tif: is not in a known elevation format"},
        {"cut.tif", "cut.tif: is damaged"},
        {"bands.tif", "3 bands"},
        {"word.asc", "word.asc: line 6: \"n.a.\" is not a number"},
        {"short.asc", "holds 29999 values"},
        {"wide.vrt", "a side must have from 1 to 262145"},
        {"comma.asc", "could mark thousands or decimals"},
        {"ridge.tif --spacing 0", "the spacing is 0"},
        {"ridge.tif --source-range 0,9", "--source-range does not apply"},
        {"ridge.tif far.tif", "do not adjoin"}};
    for (const auto& [arguments, cause] : cases) CHECK(mentions(refused(arguments), cause));
    CHECK(mentions(refusal("fellwalk-world import ridge.tif w.fell"), "the new world comes first"));
    CHECK(ok("ls -a | grep -c fell || true") == "0\n");
}

TEST_CASE_FIXTURE(Importer, "a file may refer to local files, and never to a server") {
    write_ridge(*this, "");
    const auto refer_to = [&](const std::string& source) {
        must(write_file(folder / "map.vrt",
                        "<VRTDataset rasterXSize='200' rasterYSize='150'><VRTRasterBand dataType='Float32' "
                        "band='1'><SimpleSource><SourceFilename>" +
                            source + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"));
    };
    refer_to("ridge.tif");
    import("map.vrt");
    const Background server(folder, "python3 -u -m http.server 0 --bind 127.0.0.1");
    const std::string url = fmt::format("http://127.0.0.1:{}/ridge.tif", std::stoi(server.await(" port ")));
    for (const std::string& source :
         {url, "/vsicurl/" + url, "/vsicurl_streaming/" + url, "NETCDF:\"" + url + "\":z"}) {
        refer_to(source);
        const Ran ran = run_in(folder, "fellwalk-world import remote.fell map.vrt");
        CHECK(ran.status == 1);
        CHECK(mentions(ran.err, "not a local file"));
    }
    // The server logs in order, so its first request is this one.
    ok("python3 -c 'import urllib.request as r; r.build_opener(r.ProxyHandler({})).open(\"" + url + "?first\")'");
    CHECK(mentions(server.await("] \""), "GET /ridge.tif?first"));
}

TEST_CASE_FIXTURE(Importer, "an interrupted import leaves nothing") {
    write_ridge(*this, "");
    ok("gdal_translate -q -of VRT -outsize 16000 16000 ridge.tif large.vrt");
    for (const int signal : {SIGTERM, SIGKILL}) {
        Background running(folder, "fellwalk-world import w.fell large.vrt");
        running.await("Importing");
        CHECK(running.stop(signal) != 0);
        CHECK(ok("ls -a | grep -c fell || true") == "0\n");
    }
}

TEST_CASE_FIXTURE(Importer, "a fine world from a coarse source keeps its samples and its size, and edits stay local") {
    const Grid<double> source = hills(SampleRect::of_size(200, 150));
    write_grid("coarse.asc", source, "xllcorner 0\nyllcorner 0\ncellsize 30");
    CHECK(mentions(import("coarse.asc --max-spacing 50"), "a spacing of 30 m"));
    CHECK(mentions(import("coarse.asc --max-spacing 1"), "a spacing of 1 m"));
    CHECK(std::filesystem::file_size(folder / "w.fell") < 200'000);
    for (const auto& [x, z] : {std::pair(0, 0), {199, 149}, {71, 33}})
        CHECK(height("w.fell", 30 * x, 30 * z) == source(x, z));
    const std::string beside = "--area 1030,1000,200,100";
    const std::vector<double> before = heights_m(beside);
    ok("fellwalk-world edit w.fell raise --at 990,1020 --radius 20 --by 30");
    CHECK(height("w.fell", 990, 1'020) == source(33, 34) + 30);
    CHECK(heights_m(beside) == before);
}

TEST_CASE_FIXTURE(Importer, "real files import with their true heights, sizes and voids") {
    // These files do not hold their scale.
    const std::map<std::string, std::string> flags{
        {"elevation/sthelens_terrainrgb.png", "--source-spacing 6.6074"},
        {"elevation/grandcanyon_terrarium.png", "--source-spacing 61.7585"},
        {"elevation/puget_sound_1k.png", "--source-spacing 160 --source-range 0,6553.5"},
        {"elevation/montblanc_16bit.png", "--source-spacing 92.8793 --source-range 454,4810"},
        {"elevation/moon_shackleton.exr", "--source-spacing 200 --source-range=-10000,10000"}};
    const std::map<std::string, double> default_unit_m{{"elevation/grandcanyon_8bit_rgb.png", 4},
                                                       {"elevation/unity_513.raw", 1.0 / 64},
                                                       {"elevation/gameplay_256.r16", 1.0 / 64},
                                                       {"elevation/volcano_half.exr", 1'024}};
    const std::optional<std::string> index = sample_data("expected.json");
    const Json files = index ? Json::parse(text_of(*index)) : Json::object();
    for (const auto& file : files.items()) {
        if (!file.key().starts_with("elevation/")) continue;
        CAPTURE(file.key());
        const Json& expected = file.value();
        const std::string said = import(fmt::format("'{}' {}", sample_data(file.key()).value(),
                                                    flags.contains(file.key()) ? flags.at(file.key()) : ""));
        CHECK(mentions(said, fmt::format("with {} voids", expected.value("nodata_count", 0))));
        const Json world = info();
        const double spacing_m = world["spacing_m"],
                     unit_m = expected["unit"] == "m" ? 1 : default_unit_m.at(file.key());
        const double east_m = world["size_m"][0].get<double>() / (expected["width"].get<int>() - 1);
        const double south_m = world["size_m"][1].get<double>() / (expected["height"].get<int>() - 1);
        const auto stated_m = [&](const char* name) {
            return expected[name].is_null() ? spacing_m : expected[name].get<double>();
        };
        CHECK(east_m == doctest::Approx(stated_m("metres_per_sample_x")).epsilon(1e-4));
        CHECK(south_m == doctest::Approx(stated_m("metres_per_sample_y")).epsilon(1e-4));
        CHECK(spacing_m == doctest::Approx(std::min(east_m, south_m)));
        // Where cells are not square, a source sample can fall between two of the world's. Terraces are smoothed.
        const double step_m =
            (world["height_range_m"][1].get<double>() - world["height_range_m"][0].get<double>()) / 65'535;
        const double tolerance_m = south_m > 1.001 * east_m ? south_m / 5
                                   : unit_m == 4            ? 2
                                                            : step_m / 2 + 0.002 + unit_m / 1e4;
        for (const Json& point : expected["points"]) {
            if (point["height"].is_null()) continue;
            CHECK(std::abs(height("w.fell", point["column"].get<int>() * east_m, point["row"].get<int>() * south_m) -
                           unit_m * point["height"].get<double>()) <= tolerance_m);
        }
    }
}

}  // namespace fellwalk
