#include <nlohmann/json.hpp>

#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/base/png.hpp"

namespace fellwalk {
namespace {

using Json = nlohmann::json;

struct Client : Terminal {
    Client() { ok("fellwalk-world create w.fell --generator diamond-square --size 1024 --spacing 2 --max-height 300"); }

    Image picture(const std::string& name) const {
        return must(decode_png(must(read_file(folder / name, 1 << 24)), 9'999));
    }
    void write_script(const std::string& steps) const {
        must(write_file(folder / "s.toml", "size = '320x180'\nfps = 10\n" + steps));
    }
};

constexpr const char* steps_with_an_edit = R"(
[[step]]
do = 'walk'
seconds = 0.5
run = true
jump = true
[[step]]
do = 'edit'
edit = 'raise --at 500,400 --radius 60 --by 40'
[[step]]
do = 'fly'
seconds = 0.5
points = [{ at = [500, 560], height = 50 }, { at = [500, 540], height = 50, pitch = -10 }]
[[step]]
do = 'screenshot'
name = 'hill'
)";

}  // namespace

TEST_CASE_FIXTURE(Client, "with no display, a screenshot is the same from a file, from a server and from the cache") {
    const std::string shoot =
        "env -u DISPLAY fellwalk --headless --size 320x200 --at 300,700 --stats stats.json --screenshot ";
    const ServerProcess server(folder, "w.fell");
    ok(shoot + "local.png w.fell");
    const Json stats = Json::parse(text_of(folder / "stats.json"));
    ok(shoot + "remote.png --connect " + server.address);
    CHECK(picture("local.png").rect() == SampleRect::of_size(320, 200));
    CHECK(picture("local.png") == picture("remote.png"));
    CHECK((stats["bytes_to_playable"] > 0 && stats["bytes_to_playable"] <= stats["bytes_received"] &&
           stats["seconds_to_playable"] > 0));
    CHECK(stats["ground_m"].get<double>() == doctest::Approx(height("w.fell", 300, 700)));
    CHECK(Json::parse(text_of(folder / "stats.json"))["tiles_downloaded"] == 0);
}

TEST_CASE_FIXTURE(Client, "each kind of bad start gives one line and exit 1") {
    ok("echo words > text.fell");
    CHECK(mentions(refusal("fellwalk --headless none.fell"), "none.fell: No such file"));
    CHECK(mentions(refusal("fellwalk --headless text.fell"), "not a Fellwalk world"));
    CHECK(mentions(refusal("fellwalk-server text.fell"), "not a Fellwalk world"));
    CHECK(mentions(refusal("MESA_GL_VERSION_OVERRIDE=3.1 fellwalk --headless w.fell"), "OpenGL 3.3"));
    CHECK(mentions(refusal("env -u DISPLAY -u WAYLAND_DISPLAY fellwalk w.fell"), "no display"));
    CHECK(mentions(refusal("fellwalk --headless w.fell --at 9999,5"), "9999,5 is outside the world"));
    const std::string vacated = ServerProcess(folder, "w.fell").address;
    CHECK(
        mentions(refusal("fellwalk --headless --connect " + vacated), "cannot reach a Fellwalk server at " + vacated));
}

TEST_CASE_FIXTURE(Client,
                  "a screenshot ignores the settings, and a name or a password that is refused gives one line") {
    const ServerProcess server(folder, "w.fell --password secret");
    const std::string shoot = "fellwalk --size 64x48 --headless --at 300,700 --look 0,0 w.fell --screenshot ";
    ok(shoot + "usual.png");
    const std::string stranger = "XDG_CONFIG_HOME=$PWD/stranger ";
    ok("mkdir -p stranger/fellwalk && echo 'field_of_view = 100' > stranger/fellwalk/settings.toml");
    ok(stranger + shoot + "same.png");
    CHECK(picture("usual.png") == picture("same.png"));

    const std::string join = stranger + "fellwalk --size 64x48 --headless --connect " + server.address;
    CHECK(mentions(refusal(join), "password"));
    CHECK(mentions(refusal(join + " --seconds 600 --password wrong"), "password"));
    ok("FELLWALK_PASSWORD=secret " + join + " --name 'Åse %s'");
    CHECK(run_in(folder, join + " --name ' '").status == 2);
    CHECK(run_in(folder, join + " --name " + std::string(33, 'a')).status == 2);
}

TEST_CASE_FIXTURE(Client,
                  "terrain that is named in place of a world is imported first, or the tool's reason is given") {
    const std::string start = "XDG_DATA_HOME=$PWD fellwalk --size 64x48 --headless ";
    ok("fellwalk-world export w.fell hill.tif --area 0,0,64,64 && echo words > words.tif");
    CHECK(mentions(ok(start + "hill.tif"), "at a spacing of 1 m"));
    CHECK(height("fellwalk/hill.fell", 20, 40) == doctest::Approx(height("w.fell", 20, 40)).epsilon(0.01));
    CHECK(mentions(refusal(start + "words.tif"), "words.tif"));
}

TEST_CASE_FIXTURE(Client, "a corrupt tile is named, by the client and by the tool") {
    ok("fellwalk-world pregenerate w.fell");
    Bytes file = must(read_file(folder / "w.fell", 1 << 24));
    const Bytes zstd_mark{0x28, 0xb5, 0x2f, 0xfd};
    for (auto at = file.begin(); (at = std::search(at, file.end(), zstd_mark.begin(), zstd_mark.end())) != file.end();)
        *at++ ^= 1;
    must(write_file(folder / "w.fell", file));
    CHECK(mentions(refusal("fellwalk --headless w.fell"), "is corrupt"));
    CHECK(mentions(refusal("fellwalk-world export w.fell out.tif"), "is corrupt"));
    CHECK(ok("ls | grep -c tif || true") == "0\n");
}

TEST_CASE_FIXTURE(Client, "every overlay changes the picture, with no complaint from the driver") {
    std::string steps;
    const std::vector<std::string> names{"frame", "streaming", "physics", "inspector", "settings", "wireframe",
                                         "lod",   "tiles",     "normals", "slope",     "contours", "overdraw",
                                         "pages", "weight0",   "weight1", "weight2",   "weight3",  "frozen"};
    const auto shot = [](const std::string& name) { return "[[step]]\ndo = 'screenshot'\nname = '" + name + "'\n"; };
    for (const std::string& name : names) steps += "[[step]]\ndo = 'set'\noverlays = ['" + name + "']\n" + shot(name);
    write_script("[[step]]\ndo = 'teleport'\nat = [500, 500]\neye = 400\nheading = 0\npitch = -40\n" + shot("plain") +
                 steps + "[[step]]\ndo = 'teleport'\nat = [500, 500]\neye = 400\nheading = 180\n" + shot("behind") +
                 "[[step]]\ndo = 'set'\noverlays = []\n" + shot("thawed"));
    ok("fellwalk w.fell --headless --script s.toml --out o");
    for (const std::string& name : names)
        CHECK_MESSAGE((name == "frozen" || picture("o/" + name + ".png") != picture("o/plain.png")), name);
    CHECK(picture("o/behind.png") != picture("o/thawed.png"));
}

TEST_CASE_FIXTURE(Client,
                  "a fly-through repeats to the byte, leaves its world alone, and is judged by its golden image") {
    write_script(steps_with_an_edit);
    const std::string fly = "fellwalk w.fell --headless --script s.toml --out ";
    ok(fly + "one --update-golden && " + fly + "two --baseline one/report.json --video");
    CHECK(text_of(folder / "one/hill.png") == text_of(folder / "two/hill.png"));
    CHECK(Json::parse(ok("fellwalk-world info w.fell --json"))["revision"] == 0);
    CHECK(ok("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 two/film.mp4") == "10\n");
    CHECK(mentions(text_of(folder / "two/report.html"), "data:image/jpeg;base64,"));

    ok("fellwalk-world edit w.fell paint --at 500,420 --radius 50 --material snow");
    CHECK(run_in(folder, fly + "three").status == 1);
    CHECK(mentions(text_of(folder / "three/junit.xml"), "failures=\"1\""));
    CHECK(Json::parse(text_of(folder / "three/report.json"))["passed"] == false);
    CHECK(std::ranges::count(picture("three/differences/hill.png").values(), Rgba{255, 0, 0, 255}) > 50);
}

TEST_CASE_FIXTURE(
    Client, "a failed assertion, a planted crack and a step that cannot finish each fail the run, with their line") {
    const auto failure_of = [&](const std::string& steps) {
        write_script(steps);
        const Ran ran = run_in(folder, "fellwalk w.fell --headless --script s.toml --out o");
        CHECK(ran.status == 1);
        return ran.out;
    };
    CHECK(mentions(failure_of("[[step]]\ndo = 'assert'\nmetric = 'revision'\nmin = 1"),
                   "s.toml:3: assert revision: is 0, and must be at least 1"));
    CHECK(mentions(failure_of("[[step]]\ndo = 'set'\nskirts = false\n[[step]]\ndo = 'teleport'\nat = [500, 900]\neye = "
                              "400\nheading = 0\npitch = -40\n"
                              "[[step]]\ndo = 'screenshot'\nname = 'a'"),
                   "s.toml:12: detector holes"));
    CHECK(std::filesystem::exists(folder / "o/findings/holes.png"));
    CHECK(mentions(
        failure_of("[[step]]\ndo = 'set'\nlink = 'loss=100'\n[[step]]\ndo = 'teleport'\nat = [9, 9]\ntimeout = 0.5"),
        "s.toml:6: script steps: timed out"));
}

}  // namespace fellwalk
