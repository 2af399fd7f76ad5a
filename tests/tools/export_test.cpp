#include <sstream>

#include "tests/tools/import_support.hpp"

namespace fellwalk {
namespace {

// The volume between a mesh and sea level. It is positive only if the triangles face up.
double volume_under(const std::string& obj) {
    std::vector<std::array<double, 3>> points;
    double volume = 0;
    std::istringstream lines(obj);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::array<std::string, 4> word;
        words >> word[0] >> word[1] >> word[2] >> word[3];
        if (word[0] == "v") points.push_back({std::stod(word[1]), std::stod(word[2]), std::stod(word[3])});
        if (word[0] != "f") continue;
        const auto &a = points.at(std::stoi(word[1]) - 1), &b = points.at(std::stoi(word[2]) - 1),
                   &c = points.at(std::stoi(word[3]) - 1);
        volume += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2 * (a[1] + b[1] + c[1]) / 3;
    }
    return volume;
}

nlohmann::json document_of(const std::string& glb) {
    uint32_t length = 0;
    std::memcpy(&length, &glb.at(12), sizeof(length));
    return nlohmann::json::parse(glb.substr(20, length));
}

}  // namespace

TEST_CASE_FIXTURE(Importer, "all 65,536 values survive 16-bit PNG and R16, in and out") {
    Bytes ramp;
    for (int value = 0; value < 65'536; ++value) ramp.insert(ramp.end(), {uint8_t(value), uint8_t(value >> 8)});
    must(write_file(folder / "ramp.r16", ramp));
    import("ramp.r16");
    ok("fellwalk-world export w.fell out.png && gdal_translate -q -of ENVI out.png gdal.bin && cmp ramp.r16 gdal.bin");
    import("out.png");
    ok("fellwalk-world export w.fell out.r16 && cmp ramp.r16 out.r16");
}

TEST_CASE_FIXTURE(Importer, "heights and spacing survive a round trip through each format") {
    ok("fellwalk-world create made.fell --generator diamond-square");
    const std::string area = " --area=-300,-40,440,300 --level 1";
    const std::string said = ok("cp made.fell w.fell && fellwalk-world export w.fell out.r16" + area);
    const std::vector<double> original_m = heights_m(area);
    for (const char* file : {"out.tif", "out.png", "rgb.png --encoding terrain-rgb"})
        ok("fellwalk-world export made.fell " + (file + area));
    for (const std::string& source :
         {"out.r16 " + said.substr(said.find("--encoding")), std::string("out.tif"), std::string("out.png")}) {
        CAPTURE(source);
        import(source);
        CHECK(info()["size_m"] == nlohmann::json{440, 300});
        CHECK(heights_m() == original_m);
    }
    import("rgb.png");
    Grid<double> expected_m(SampleRect::of_size(221, 151));
    std::ranges::copy(original_m, expected_m.values().begin());
    CHECK(worst_error_m(expected_m) < 0.07);
    CHECK(mentions(ok("fellwalk-world export w.fell cut.png --range=-9000,-8000"), "33371 samples lay beyond"));
}

TEST_CASE_FIXTURE(Importer, "a GeoTIFF lies on the map where its source did, at any area and level") {
    const Grid<double> land = hills(SampleRect::of_size(300, 150));
    write_grid("land.asc", land);
    ok("gdal_translate -q -a_srs EPSG:32632 -a_ullr 500000 5201500 503000 5200000 land.asc utm.tif");
    import("utm.tif");
    ok("fellwalk-world export w.fell part.tif --area 400,200,2000,1000 --level 1");
    CHECK(mentions(ok("gdalinfo part.tif"), "UTM zone 32N"));
    CHECK(std::stod(ok("gdallocationinfo -valonly -geoloc part.tif 501405 5200895")) == land(140, 60));

    ok("gdal_translate -q -a_srs EPSG:4326 -a_ullr 10 60.15 10.3 60 land.asc degrees.tif");
    import("degrees.tif");
    const std::vector<double> original_m = heights_m();
    ok("fellwalk-world export w.fell whole.tif");
    CHECK(std::abs(std::stod(ok("gdallocationinfo -valonly -wgs84 whole.tif 10.2005 60.0295")) - land(200, 120)) < 2);
    import("whole.tif");
    CHECK(heights_m() == original_m);
}

TEST_CASE_FIXTURE(Importer, "meshes face up, unmirrored, and a GLB has its texture and its objects") {
    // It rises 1 m a metre eastward, and 2 southward.
    write_grid("slope.asc",
               Grid<double>::from(SampleRect::of_size(140, 135), [](int x, int z) { return 100.0 + x + 2 * z; }));
    must(write_file(folder / "bare.png", encode_png(Image(SampleRect::of_size(2, 2), {255, 0, 0, 255}))));
    import("slope.asc --splat bare.png");
    const std::string area = " --area 100,120,30,10";
    ok("fellwalk-world export w.fell out.obj" + area + " && fellwalk-world export w.fell bare.glb" + area +
       " && assimp export bare.glb assimp.obj");
    for (const char* file : {"out.obj", "assimp.obj"}) {
        CHECK(volume_under(text_of(folder / file)) == doctest::Approx(30 * 10 * (100 + 115 + 2 * 125)));
        CHECK(
            mentions(ok(std::string("assimp info ") + file), "Maximum point      (130.000000 490.000000 130.000000)"));
    }
    CHECK(mentions(ok("assimp info bare.glb"), "Textures (embed.):  1"));

    ok("fellwalk-world edit w.fell place --at 110.5,125.5 --kind oak && fellwalk-world edit w.fell place --at "
       "120.5,122.5 --kind oak");
    CHECK(mentions(ok("fellwalk-world export w.fell out.glb" + area), "2 objects"));
    const nlohmann::json scene = document_of(text_of(folder / "out.glb"));
    CHECK(scene["meshes"].size() == 2);
    CHECK(scene["nodes"][1]["name"] == "oak");
    CHECK(scene["nodes"][1]["translation"] == nlohmann::json{110.5, 461.5, 125.5});
    ok("assimp info out.glb");
}

TEST_CASE_FIXTURE(Importer, "an export that cannot be made says why, and spoils no file") {
    ok("fellwalk-world create w.fell --generator diamond-square && echo kept > out.glb");
    CHECK(mentions(refusal("fellwalk-world export w.fell out.xyz"), "must end in"));
    CHECK(mentions(refusal("fellwalk-world export w.fell out.glb --area 0,0,9000,9000"), "a higher --level"));
    CHECK(mentions(refusal("fellwalk-world export w.fell out.glb --encoding terrain-rgb"), "needs a .png"));
    CHECK(mentions(refusal("fellwalk-world export w.fell none/out.r16 --area 0,0,9,9"), "No such file"));
    CHECK(ok("cat out.*") == "kept\n");
}

}  // namespace fellwalk
