#include "tests/support/programs.hpp"

namespace fellwalk {

TEST_CASE_FIXTURE(Terminal, "the stock materials are what our generator makes") {
    ok("fellwalk-assets made grass earth rock snow sand scree litter heath sandstone");
    ok("diff -r made/materials '" FELLWALK_SOURCE_DIR "/assets/materials'");
}

TEST_CASE_FIXTURE(Terminal, "the generator makes only the assets that are named") {
    ok("fellwalk-assets made snow");
    CHECK(ok("find made -type f | sort") == "made/materials/snow.normals.png\nmade/materials/snow.png\n");
}

TEST_CASE_FIXTURE(Terminal, "the generator refuses an unknown name, and a folder that it cannot make") {
    const Ran unknown = run_in(folder, "fellwalk-assets made lava");
    CHECK(unknown.status == 2);
    CHECK(mentions(unknown.err, "lava"));
    ok("touch taken");
    CHECK(mentions(refusal("fellwalk-assets taken snow"), "taken"));
}

}  // namespace fellwalk
