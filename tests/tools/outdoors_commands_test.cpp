#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/base/png.hpp"

namespace fellwalk {
namespace {

struct Workshop : Terminal {
    Workshop() {
        ok("fellwalk-world create w.fell --generator diamond-square --size 256");
        must(write_file(folder / "Red Moss.png", encode_png(Image(SampleRect::of_size(16, 16), Rgba{200, 0, 0, 255}))));
        must(write_file(folder / "cone.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 2 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"));
        must(write_file(folder / "broken.png", "not a picture"));
    }

    std::string tool(const std::string& arguments) const { return ok("fellwalk-world " + arguments); }

    void change_everything(const std::string& world) const {
        const std::string before = tool("outdoors " + world);
        CHECK(mentions(tool("material add " + world + " 'Red Moss.png' --repeat 2.5"), "red-moss"));
        tool("material " + world + " set grass 'Red Moss.png'");
        CHECK(mentions(tool("material list " + world), "2.5 m"));
        CHECK(mentions(tool("object add " + world + " cairn cone.obj --height 3 --collider 1,2"), "object 100"));
        tool("object set " + world + " cairn --collider 0.5,2");
        CHECK(mentions(tool("object list " + world), "0.50,2.00"));
        tool("outdoors " + world + " --time 6:30 --sea-level 12 --sky 'Red Moss.png' --water-colour 1,2,3");
        const std::string after = tool("outdoors " + world);
        for (const char* part : {"06:30", "12 m", "Sky        image", "1,2,3"}) CHECK(mentions(after, part));
        CHECK(mentions(tool("log " + world), "add material red-moss"));

        tool("outdoors " + world + " --reset --sea-level none");
        CHECK(mentions(tool("outdoors " + world), "scattering"));
        tool("undo " + world);
        CHECK(tool("outdoors " + world) == after);
        tool("revert " + world + " 0");
        CHECK(tool("outdoors " + world) == before);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Workshop,
                  "materials, objects and the sky change alike in a file and on a server, and can be undone") {
    change_everything("w.fell");
    change_everything(ServerProcess(folder, "w.fell").url);
}

TEST_CASE_FIXTURE(Workshop, "editors who change the outdoors at the same moment lose nothing") {
    const ServerProcess server(folder, "w.fell");
    tool("outdoors " + server.url);
    std::string script;
    for (int index = 0; index < 6; ++index) {
        script += fmt::format("fellwalk-world material add {} moss{} 'Red Moss.png' & ",
                              index % 2 == 0 ? server.url : "w.fell", index);
    }
    ok("sh -c \"" + script + "fellwalk-world outdoors w.fell --clouds 0.75; wait\"");
    const std::string listed = tool("material list w.fell");
    for (int index = 0; index < 6; ++index) CHECK(mentions(listed, fmt::format("moss{}", index)));
    CHECK(mentions(tool("outdoors " + server.url), "0.75"));
}

TEST_CASE_FIXTURE(Workshop, "a bad file, name or value is refused with its reason, and changes nothing") {
    for (const auto& [arguments, reason] : std::vector<std::pair<std::string, std::string>>{
             {"material add w.fell broken.png", "broken.png"},
             {"material add w.fell moss missing.png", "missing.png"},
             {"material add w.fell grass 'Red Moss.png'", "already has"},
             {"material add w.fell 7 'Red Moss.png'", "starts with a letter"},
             {"material set w.fell gras --repeat 2", "grass"},
             {"material set w.fell grass --repeat 0", "from 0.1"},
             {"object add w.fell cone.obj --id 1", "the id 1"},
             {"object add w.fell cone.obj --collider 50,1", "radius"},
             {"outdoors w.fell --clouds nan", "cloud"},
             {"outdoors w.fell --time 25", "hour"},
             {"outdoors w.fell --sky broken.png", "broken.png"}})
        CHECK(mentions(refusal("fellwalk-world " + arguments), reason));
    CHECK(tool("log w.fell").empty());
}

}  // namespace fellwalk
