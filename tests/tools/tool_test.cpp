#include <nlohmann/json.hpp>

#include <csignal>

#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/base/png.hpp"

namespace fellwalk {
namespace {

struct SmallWorld : Terminal {
    SmallWorld() {
        ok("fellwalk-world create w.fell --generator diamond-square --size 512 --max-height 100 --seeding-range -5,5");
    }

    Image picture(const std::string& name) const {
        return must(decode_png(must(read_file(folder / name, 1 << 24)), 9'999));
    }

    // As an image editor would: whole, or not at all.
    void save(const std::string& name, const Image& image, Alpha alpha = Alpha::kept) const {
        must(write_file(folder / ".draft", encode_png(image, alpha)));
        std::filesystem::rename(folder / ".draft", folder / name);
    }

    int revision(const std::string& world = "w.fell") const {
        return nlohmann::json::parse(ok("fellwalk-world info --json " + world))["revision"];
    }
};

}  // namespace

TEST_CASE_FIXTURE(Terminal, "every program has --help and --version, and exits 2 on wrong usage") {
    for (const std::string program :
         {"fellwalk", "fellwalk-server", "fellwalk-world", "fellwalk-assets", "fellwalk-scene-bench"}) {
        CHECK(mentions(ok(program + " --help"), program));
        CHECK(mentions(ok(program + " --version"), FELLWALK_VERSION));
        CHECK(run_in(folder, program + " --nonsense").status == 2);
    }
    for (const std::string wrong : {"height w.fell --at 1", "edit w.fell", "tiles", "create w.fell --generator none"}) {
        CHECK(run_in(folder, "fellwalk-world " + wrong).status == 2);
    }
}

TEST_CASE_FIXTURE(SmallWorld, "the tool works alike on a file and on a running server") {
    const ServerProcess server(folder, "w.fell");
    ok("fellwalk-world tiles export w.fell untouched");
    const double ground_m = height("w.fell", 100.5, 128);
    for (const std::string& world : {std::string("w.fell"), server.url}) {
        CAPTURE(world);
        const auto tool = [&](const char* command, const char* rest = "") {
            return ok(fmt::format("fellwalk-world {} {} {}", command, world, rest));
        };
        tool("edit", "raise --at 100.5,128 --radius 20 --by 3");
        CHECK(height(server.url, 100.5, 128) == doctest::Approx(ground_m + 3));
        tool("undo");
        CHECK(height(world, 100.5, 128) == ground_m);
        tool("redo");
        tool("edit", "road --points 10,10 200,40 300,300 --material Rock");
        tool("edit", "stamp --image untouched/height/0/0_0.png --at 300,300 --radius 50 --by -4");
        CHECK(mentions(tool("log", "--limit 2"), "road of 3 points"));
        tool("export", "now.tif && fellwalk-world export w.fell same.tif && cmp now.tif same.tif");
        tool("map", "map.png");
        tool("revert", "0");
        tool("tiles export", "reverted && diff -r untouched reverted");
    }
    CHECK(revision(server.url) == 12);
}

TEST_CASE_FIXTURE(SmallWorld, "a file of edits is one step, however it was saved, and a bad line changes nothing") {
    const double ground_m = height("w.fell", 50, 50);
    must(write_file(folder / "good.txt",
                    "\xef\xbb\xbf# Two hills\r\n\r\nRAISE --At 50,50 --radius 9 --by 1\r\n\traise --at=50,50 --radius "
                    "9 --by 2  # Again\r\n"));
    must(write_file(folder / "bad.txt",
                    "raise --at 50,50 --radius 9 --by 1\n\npaint --at 1,1 --radius 9 --material lava\n"));
    ok("fellwalk-world edit w.fell --file good.txt");
    CHECK(mentions(refusal("fellwalk-world edit w.fell --file bad.txt"), "bad.txt:3: there is no material \"lava\""));
    CHECK(mentions(refusal("fellwalk-world edit w.fell raise --at 5,5 --radius 1e9 --by 1"),
                   "the radius is 1000000000 m"));
    CHECK(mentions(refusal("fellwalk-world edit w.fell raise --at 5,5 --radius 9 --by nan"), "nan"));
    CHECK(height("w.fell", 50, 50) == doctest::Approx(ground_m + 3));
    CHECK(revision() == 1);
    CHECK(mentions(run_in(folder, "fellwalk-world edit w.fell raise --at 5,5 --radius 9 --by 9999").err, "clamped"));
}

TEST_CASE_FIXTURE(SmallWorld,
                  "an edited image changes the land, repairs its neighbour, and importing again changes nothing") {
    ok("fellwalk-world tiles export w.fell t --area 0,0,256,128");
    CHECK(mentions(ok("fellwalk-world tiles import w.fell t"), "nothing changed"));
    const double ground_m = height("w.fell", 128, 30);
    Image heights = picture("t/height/0/0_0.png");
    ++heights(30, 128)[0];
    save("t/height/0/0_0.png", heights, Alpha::dropped);
    ok("fellwalk-world tiles import w.fell t");
    CHECK(height("w.fell", 128, 30) == doctest::Approx(ground_m + 8));

    CHECK(mentions(ok("fellwalk-world tiles import w.fell t"), "nothing changed"));
    ok("fellwalk-world tiles export w.fell again");
    CHECK(picture("again/height/0/1_0.png")(30, 0) == heights(30, 128));
    CHECK(picture("again/height/1/0_0.png")(15, 64) == heights(30, 128));
}

TEST_CASE_FIXTURE(SmallWorld, "painting and live edits never overwrite one another, unless asked to") {
    const double painted_m = height("w.fell", 4, 4), raised_m = height("w.fell", 100, 100),
                 far_m = height("w.fell", 400, 400);
    ok("fellwalk-world tiles export w.fell t && fellwalk-world edit w.fell raise --at 100,100 --radius 10 --by 10");
    for (const auto& [name, pixel] : {std::pair{"t/height/0/0_0.png", 4}, {"t/height/2/0_0.png", 100}}) {
        Image heights = picture(name);
        ++heights(pixel, pixel)[0];
        save(name, heights);
    }
    CHECK(mentions(refusal("fellwalk-world tiles export w.fell t"), "has changes that were not imported"));
    ok("fellwalk-world tiles import w.fell t");
    CHECK(height("w.fell", 4, 4) == doctest::Approx(painted_m + 8));
    CHECK(height("w.fell", 400, 400) == doctest::Approx(far_m + 8));
    CHECK(height("w.fell", 100, 100) == doctest::Approx(raised_m + 10));
    ok("fellwalk-world tiles import w.fell t --overwrite");
    CHECK(height("w.fell", 100, 100) == raised_m);
}

TEST_CASE_FIXTURE(SmallWorld, "a splat image that lost its alpha, or became opaque, looks as its author meant") {
    ok("fellwalk-world edit w.fell paint --at 60,60 --radius 30 --material snow && fellwalk-world tiles export w.fell "
       "t");
    Image weights = picture("t/splat0/0/0_0.png");
    save("t/splat0/0/0_0.png", weights, Alpha::dropped);
    CHECK(mentions(ok("fellwalk-world tiles import w.fell t"), "nothing changed"));
    save("t/splat0/0/0_0.png", Image(weights.rect(), Rgba{0, 255, 0, 255}));
    ok("fellwalk-world tiles import w.fell t && fellwalk-world tiles export w.fell again");
    CHECK(picture("again/splat0/0/0_0.png")(60, 60) == Rgba{0, 255, 0, 0});
}

TEST_CASE_FIXTURE(SmallWorld, "an opaque splat image leaves the materials of the other images alone") {
    ok("fellwalk-world edit w.fell paint --at 60,60 --radius 30 --material sand && fellwalk-world tiles export w.fell "
       "t "
       "--area 0,0,100,100");
    CHECK(picture("t/splat1/0/0_0.png")(60, 60) == Rgba{255, 0, 0, 0});
    for (const char* name : {"t/splat0/0/0_0.png", "t/splat1/0/0_0.png", "t/splat2/0/0_0.png"})
        save(name, picture(name), Alpha::dropped);
    CHECK(mentions(ok("fellwalk-world tiles import w.fell t"), "nothing changed"));
}

TEST_CASE_FIXTURE(SmallWorld, "objects are placed, turned, scattered and removed, and undo restores every image") {
    ok("fellwalk-world tiles export w.fell untouched --area 0,0,256,128");
    must(write_file(folder / "park.txt",
                    "flatten --at 100,60 --radius 120 --to 90\n"
                    "remove --at 100,60 --radius 120\n"
                    "scatter --at 128,60 --radius 30 --kind Oak --density 300 --seed 4\n"
                    "place --at 70.5,20.5 --kind 4660 --turn-y 90 --turn-x -11.25\n"
                    "turn --at 71,21 --turn-z 22.5 --by 5.625\n"));
    ok("fellwalk-world edit w.fell --file park.txt && fellwalk-world tiles export w.fell t --area 0,0,256,128");
    CHECK(picture("t/objects/0/0_0.png")(20, 70) == Rgba{0x12, 0x34, 0b010'11111, 0b001'00010});
    CHECK(picture("t/cover/1/0_0.png")(30, 64)[1] == 3);
    ok("fellwalk-world edit w.fell remove --at 128,60 --radius 31 --kind oak");
    CHECK(mentions(ok("fellwalk-world log w.fell"), "remove oak at 128.0,60.0"));
    CHECK(mentions(refusal("fellwalk-world edit w.fell turn --at 128,60 --by 90"), "no object stands within 2 m"));
    CHECK(mentions(refusal("fellwalk-world edit w.fell place --at 9,9 --kind elm"), "no kind of object \"elm\""));
    ok("fellwalk-world undo w.fell && fellwalk-world undo w.fell && "
       "fellwalk-world tiles export w.fell t --area 0,0,256,128 && diff -r untouched t");
}

TEST_CASE_FIXTURE(SmallWorld, "painted water, objects and cover come back out, without what an editor added") {
    ok("fellwalk-world edit w.fell remove --at 64,64 --radius 100 && fellwalk-world tiles export w.fell t --area "
       "0,0,128,128");
    Image objects(SampleRect::of_size(128, 128), Rgba{0, 0, 77, 255});
    save("t/objects/0/0_0.png", objects);
    CHECK(mentions(ok("fellwalk-world tiles import w.fell t"), "nothing changed"));
    objects(9, 127) = {0, 2, 33, 0};
    save("t/objects/0/0_0.png", objects);
    for (const auto& [name, pixel] :
         {std::pair{"t/water/0/0_0.png", Rgba{200, 1, 9, 9}}, {"t/cover/1/0_0.png", {90, 3, 9, 9}}}) {
        Image image = picture(name);
        image(40, 128) = pixel;
        save(name, image);
    }
    ok("fellwalk-world tiles import w.fell t && fellwalk-world tiles export w.fell again --area 0,0,384,128");
    CHECK(picture("again/objects/0/0_0.png")(9, 127) == Rgba{0, 2, 33, 0});
    CHECK(picture("again/objects/0/0_0.png")(9, 126) == Rgba{});
    CHECK(picture("again/water/0/1_0.png")(40, 0) == Rgba{200, 1, 0, 255});
    CHECK(picture("again/water/1/0_0.png")(20, 64) == Rgba{200, 1, 0, 255});
    CHECK(picture("again/cover/1/1_0.png")(40, 0) == Rgba{90, 3, 0, 255});
    CHECK(mentions(ok("fellwalk-world tiles import w.fell t"), "nothing changed"));
}

TEST_CASE_FIXTURE(SmallWorld, "a tile image of the wrong size or name is named, and nothing is imported") {
    ok("fellwalk-world tiles export w.fell t");
    const Image level(SampleRect::of_size(129, 129), Rgba{99, 0, 0, 255});
    save("t/height/0/1_1.png", level);
    for (const auto& [name, image] : {std::pair{"t/height/0/0_0.png", Image(SampleRect::of_size(128, 128))},
                                      {"t/height/0/0-0.png", level},
                                      {"t/height/0/9_9.png", level},
                                      {"t/objects/0/0_0.png", level},
                                      {"t/cover/0/0_0.png", level},
                                      {"t/splat3/0/0_0.png", level},
                                      {"t/trees/0/0_0.png", level}}) {
        std::filesystem::create_directories((folder / name).parent_path());
        save(name, image);
        CHECK(mentions(refusal("fellwalk-world tiles import w.fell t"), name));
        std::filesystem::remove(folder / name);
    }
    CHECK(revision() == 0);
}

TEST_CASE_FIXTURE(SmallWorld, "watch pushes each save to the server, and outlasts a bad one") {
    const ServerProcess server(folder, "w.fell");
    ok("fellwalk-world tiles export " + server.url + " t");
    Background watch(folder, "fellwalk-world tiles watch " + server.url + " t");
    watch.await("Watching");
    const double ground_m = height(server.url, 10, 20);
    Image heights = picture("t/height/0/0_0.png");
    save("t/height/0/0_0.png", Image(SampleRect::of_size(5, 5)));
    watch.await("is 5 x 5 pixels");
    heights(20, 10)[0] += 2;
    save("t/height/0/0_0.png", heights);
    watch.await("Revision 1");
    CHECK(height(server.url, 10, 20) == doctest::Approx(ground_m + 16));
    CHECK(watch.stop(SIGINT) == 0);
}

TEST_CASE_FIXTURE(SmallWorld, "another user edits only once added, and a changed server key is refused") {
    std::optional<ServerProcess> server(std::in_place, folder, "w.fell");
    const std::string guest = "XDG_CONFIG_HOME=$PWD/guest fellwalk-world ", url = server->url,
                      raise = " raise --at 5,5 --radius 9 --by 1";
    const std::string key = ok(guest + "key").substr(0, 64);
    CHECK(mentions(refusal(guest + "edit " + url + raise), "editors WORLD add " + key));
    CHECK(mentions(refusal(guest + "edit w.fell" + raise), "not an editor"));
    ok("fellwalk-world tiles export w.fell t");
    CHECK(mentions(refusal(guest + "edit " + url + " stamp --image t/height/0/0_0.png --at 9,9 --radius 9 --by 1"),
                   "not an editor"));
    CHECK(mentions(ok("fellwalk-world editors " + url + " add " + key + " --name guest"), key + "  guest"));
    ok(guest + "edit " + url + raise);
    ok("fellwalk-world editors w.fell remove " + key);
    CHECK(mentions(refusal(guest + "undo " + url), "not an editor"));

    const std::string address = server->address;
    CHECK(server->process.stop(SIGTERM) == 0);
    ok("rm $XDG_CONFIG_HOME/fellwalk/server.key");
    server.emplace(folder, "w.fell --listen " + address);
    CHECK(mentions(refusal(guest + "info " + url), "has changed"));
}

TEST_CASE_FIXTURE(Terminal, "every acknowledged edit survives eviction, and the server being killed while it saves") {
    ok("fellwalk-world create w.fell --generator diamond-square");
    const double ground_m = height("w.fell", 0, 0);
    ServerProcess server(folder, "w.fell --cache-size 0");
    Background editor(
        folder, "sh -c 'while fellwalk-world edit " + server.url + " raise --at 0,0 --radius 200 --by 1; do :; done'");
    editor.await("Revision 4");
    server.process.stop(SIGKILL);
    editor.await("fellwalk-world: ");
    const int revision = nlohmann::json::parse(ok("fellwalk-world info w.fell --json"))["revision"];
    CHECK(revision >= 4);
    CHECK(height("w.fell", 0, 0) == doctest::Approx(ground_m + revision));
    ok("fellwalk-world revert w.fell 0");
    CHECK(height("w.fell", 0, 0) == ground_m);
}

TEST_CASE_FIXTURE(Terminal, "pregenerate fills an area, keeps edits, and resumes") {
    ok("fellwalk-world create w.fell --generator diamond-square && fellwalk-world edit w.fell raise --at 60,60 "
       "--radius 5 --by 9");
    const double edited_m = height("w.fell", 60, 60);
    CHECK(mentions(ok("fellwalk-world pregenerate w.fell --area 0,0,256,256"), "Generated 7 tiles"));
    CHECK(mentions(ok("fellwalk-world pregenerate w.fell --area 0,0,512,256"),
                   "Generated 5 tiles from 0,0 to 512,256; 12 were already there"));
    CHECK(height("w.fell", 60, 60) == edited_m);
}

}  // namespace fellwalk
