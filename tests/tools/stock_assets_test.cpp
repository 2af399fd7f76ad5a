#include "tests/support/programs.hpp"

namespace fellwalk {

TEST_CASE_FIXTURE(Terminal, "the stock materials and models are what our generator makes") {
    ok("fellwalk-assets made");
    ok("diff -r made/materials '" FELLWALK_SOURCE_DIR "/assets/materials'");
    ok("diff -r made/models '" FELLWALK_SOURCE_DIR "/assets/models'");
}

TEST_CASE_FIXTURE(Terminal, "the generator makes only the assets that are named") {
    ok("fellwalk-assets a snow && fellwalk-assets b stone");
    CHECK(ok("find a b -type f | sort") == "a/materials/snow.normals.png\na/materials/snow.png\nb/models/stone.glb\n");
}

TEST_CASE_FIXTURE(Terminal, "the generator refuses an unknown name, and a folder that it cannot make") {
    const Ran unknown = run_in(folder, "fellwalk-assets made lava");
    CHECK(unknown.status == 2);
    CHECK(mentions(unknown.err, "lava"));
    ok("touch taken");
    CHECK(mentions(refusal("fellwalk-assets taken snow"), "taken"));
}

}  // namespace fellwalk
