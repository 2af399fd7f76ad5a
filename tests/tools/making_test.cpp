#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/base/png.hpp"

namespace fellwalk {

TEST_CASE_FIXTURE(Terminal, "flags count before a file of parameters, and the file before its preset") {
    must(write_file(folder / "land.toml", "preset = \"island\"\nseed = 4\nrelief = 700\nerosion = 0.1\n"));
    ok("fellwalk-world create filed.fell --parameters land.toml --erosion 0.25");
    ok("fellwalk-world create flagged.fell --seed 4 --relief 700 --erosion 0.25 --feature-size 3200 --sea 0.88 "
       "--wetness 0.56 --snow-line 2400");
    CHECK(mentions(ok("fellwalk-world info filed.fell"), "highlands, seed 4"));
    CHECK(height("filed.fell", 100, 200) > 0);
    CHECK(std::abs(height("filed.fell", 100, 200) - height("flagged.fell", 100, 200)) < 0.001);
}

TEST_CASE_FIXTURE(Terminal, "a bad parameter is refused with its cause, and no world is made") {
    const std::string create = "fellwalk-world create w.fell ";
    CHECK(mentions(refusal(create + "--relief 9000"), "relief is 9000 m, and must be from 100 to 5000"));
    CHECK(mentions(refusal(create + "--size 512"), "size belongs to the generator diamond-square"));
    CHECK(mentions(refusal(create + "--generator diamond-square --sea 0.5"), "sea belongs to the generator highlands"));
    CHECK(mentions(refusal(create + "--generator diamond-square --preset desert"), "preset desert belongs to"));
    CHECK(mentions(refusal(create + "--parameters none.toml"), "none.toml"));
    for (const auto& [text, cause] :
         {std::pair{"seed = 1\nreleif = 900", "bad.toml:2: there is no setting \"releif\"; did you mean \"relief\""},
          {"sea = \"lots\"", "sea must be a number"},
          {"seed = -1", "from 0 to"},
          {"preset = \"dessert\"", "did you mean \"desert\""},
          {"relief 900", "bad.toml:1"}}) {
        must(write_file(folder / "bad.toml", text));
        CHECK(mentions(refusal(create + "--parameters bad.toml"), cause));
    }
    for (const std::string usage : {"--seed -1", "--preset lunar", "--seeding-range 5"})
        CHECK(run_in(folder, create + usage).status == 2);
    CHECK(!std::filesystem::exists(folder / "w.fell"));
}

TEST_CASE_FIXTURE(Terminal, "a preview of a seed is the map of the world that it would make") {
    const std::string view = " --size 96 --area -12000,-12000,24000,18000", land = " --seed 9 --preset island";
    ok("fellwalk-world map preview.png" + land + view);
    ok("fellwalk-world create w.fell" + land + " && fellwalk-world map w.fell world.png" + view);
    const auto picture = [&](const char* name) {
        return must(decode_png(must(read_file(folder / name, 1 << 20)), 96));
    };
    CHECK(picture("preview.png").rect() == SampleRect::of_size(96, 72));
    CHECK(picture("preview.png") == picture("world.png"));

    CHECK(mentions(refusal("fellwalk-world map w.fell other.png --seed 2"), "leave out w.fell"));
    CHECK(mentions(refusal("fellwalk-world map w.fell"), "must end in .png"));
    CHECK(mentions(refusal("fellwalk-world map wide.png --area 0,0,900000,9000"), "the width of a preview"));
}

}  // namespace fellwalk
