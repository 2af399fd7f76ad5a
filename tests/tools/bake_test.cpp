#include "tests/support/programs.hpp"

namespace fellwalk {

TEST_CASE_FIXTURE(Terminal, "bake does each tile once, and again only after an edit") {
    ok("fellwalk-world create w.fell --generator diamond-square");
    const std::string bake = "fellwalk-world bake w.fell --area 10,10,200,100";
    CHECK(mentions(ok(bake + " --level 1"), "Baked 8 tiles"));
    CHECK(mentions(ok(bake), "Baked 2 tiles"));
    CHECK(mentions(ok(bake), "Baked 0 tiles"));
    ok("fellwalk-world edit w.fell raise --at 64,64 --radius 10 --by 5");
    CHECK(mentions(ok(bake), "Baked 7 tiles"));
    CHECK(mentions(refusal("fellwalk-world bake fell://127.0.0.1:1"), "bake works on the world's file"));
}

TEST_CASE_FIXTURE(Terminal, "a world can make meshes its default") {
    ok("fellwalk-world create w.fell --generator diamond-square");
    CHECK(mentions(ok("fellwalk-world outdoors w.fell"), "Terrain    images"));
    ok("fellwalk-world outdoors w.fell --terrain mesh");
    CHECK(mentions(ok("fellwalk-world outdoors w.fell"), "Terrain    mesh"));
    CHECK(mentions(ok("fellwalk-world log w.fell"), "terrain mesh"));
    CHECK(run_in(folder, "fellwalk-world outdoors w.fell --terrain voxels").status == 2);
}

}  // namespace fellwalk
