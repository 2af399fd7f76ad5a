#include <random>
#include <thread>

#include "client/profile/importer.hpp"
#include "client/profile/markers.hpp"
#include "client/profile/preferences.hpp"
#include "client/profile/saves.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

struct Home {
    TempFolder folder;
    fs::path file = folder / "settings.toml";

    Result<Preferences> read(const std::string& text) const {
        must(write_file(file, text));
        return read_preferences(file);
    }
};

Result<fs::path> import(const fs::path& file, const fs::path& tool = FELLWALK_BIN_DIR "/fellwalk-world") {
    Importer importer(tool, {file});
    Result<bool> is_done = false;
    while ((is_done = importer.poll()) == false) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return is_done.map([&](bool) { return importer.world(); });
}

}  // namespace

TEST_CASE_FIXTURE(Home, "any settings that the menu can make are read back as they were") {
    CHECK(must(read_preferences(file)) == Preferences{});
    std::mt19937 random(1);
    for (int trial = 0; trial < 40; ++trial) {
        Preferences chosen{.name = trial % 2 == 0 ? R"(Åse "the \ fox" %s)" : "",
                           .quality = Quality(random() % 3),
                           .view_distance_km = double(random() % 101),
                           .anti_aliasing = AntiAliasing(random() % 5),
                           .render_scale = double(5 + random() % 36) / 20,
                           .fullscreen = random() % 2 == 0,
                           .vsync = random() % 2 == 0};
        for (const ActionInfo& info : all_actions) (void)chosen.keys.bind(info.action, SDL_Scancode(random() % 290));
        for (int visit = 0; visit < trial; ++visit) chosen.remember({"friend.example", uint16_t(random() % 9)});
        REQUIRE(chosen.recent_servers.size() <= max_recent_servers);
        must(write_preferences(file, chosen));
        REQUIRE(must(read_preferences(file)) == chosen);
    }
    CHECK(std::distance(fs::directory_iterator(folder / ""), {}) == 1);
}

TEST_CASE_FIXTURE(Home, "a settings file is read as people type it") {
    const Preferences chosen =
        must(read("\xef\xbb\xbf# mine\r\nQuality = 'HIGH' \r\n\r\nfield_of_view=75.0\r\n[Keys]\r\nforward = "
                  "'up'\r\nchat='t'\r\nmap = 'enter'"));
    CHECK(chosen.quality == Quality::high);
    CHECK(chosen.field_of_view == 75);
    CHECK(chosen.keys.key_of(Action::forward) == SDL_SCANCODE_UP);
    CHECK(chosen.keys.key_of(Action::look_up) == SDL_SCANCODE_W);
    CHECK(chosen.keys.key_of(Action::map) == SDL_SCANCODE_RETURN);
}

TEST_CASE_FIXTURE(Home, "a damaged settings file is named with its line and kept, and the defaults apply") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"vsync = false\nquality = [", "settings.toml:2:"},
        {"vsinc = false", "did you mean \"vsync\""},
        {"field_of_view = nan", "from 30 to 110"},
        {"name = '" + std::string(33, 'a') + "'", "name:"},
        {"[keys]\njump = 'Spcae'", ":2: jump: must name a key"},
        {"[keys]\njump = 'Escape'", "kept for the menu"},
        {"[keys]\nback = 'Q'\njump = 'Q'", "Q already has an action"},
        {std::string("v\0s\0", 4), "UTF-8"}};
    for (const auto& [text, reason] : cases) {
        CHECK(mentions(error_of(read(text)), reason));
        Profile profile(file, "", std::nullopt);
        CHECK(profile.damage());
        CHECK(profile.preferences == Preferences{});
        profile.preferences.fullscreen = true;
        must(profile.save());
        CHECK(!write_preferences(file, {}));
        CHECK(text_of(file) == text);
    }
}

TEST_CASE_FIXTURE(Home, "the command line's name and quality are not saved, and an unchanged file is left alone") {
    const std::string text = "name = 'Kit' # me\nquality = 'high'";
    must(read(text));
    Profile profile(file, "Guest", Quality::low);
    CHECK(profile.preferences.name == "Guest");
    must(profile.save());
    CHECK(text_of(file) == text);
    profile.preferences.vsync = false;
    must(profile.save());
    CHECK(must(read_preferences(file)) == Preferences{.name = "Kit", .quality = Quality::high, .vsync = false});
    profile.preferences.quality = Quality::medium;
    must(profile.save());
    CHECK(must(read_preferences(file)).quality == Quality::medium);
}

TEST_CASE_FIXTURE(Home, "markers are read back, and a damaged file of them is kept") {
    const std::vector<Marker> markers{{"Camp \"1\" %n", {-12.5, 2e7}}, {"", {0, 0}}};
    must(write_markers(file, markers));
    CHECK(must(read_markers(file)) == markers);
    must(write_markers(file, {}));
    CHECK(must(read_markers(file)).empty());
    must(write_file(file, "[[marker]]\nname = 'Lost'"));
    CHECK(mentions(error_of(write_markers(file, markers)), "\"at\" is missing"));
    CHECK(mentions(text_of(file), "Lost"));
}

TEST_CASE("a new world's name stays inside the data folder, and never takes another's") {
    for (const char* name : {"", "  ", "../up", "a/b", ".hidden", "c:", "bell\a"}) CHECK(!file_for_new_world(name));
    const fs::path file = must(file_for_new_world(" Côte 1.5 "));
    CHECK(file.filename() == "Côte 1.5.fell");
    must(write_file(file, "x"));
    CHECK(mentions(error_of(file_for_new_world("Côte 1.5")), "already"));
    CHECK(std::ranges::count(list_saved_worlds(), file, &SavedWorld::file) == 1);
}

TEST_CASE_FIXTURE(Home, "an import takes any file name as it is, replaces no world, and passes on the tool's reason") {
    const fs::path source = folder / "-a $(hill); 'x'.asc";
    must(write_file(source, "ncols 3\nnrows 3\nxllcorner 500000\nyllcorner 0\ncellsize 30\n5 6 7\n6 9 7\n5 6 8\n"));
    const fs::path first = must(import(source)), second = must(import(source));
    CHECK(first.filename() == "-a $(hill); 'x'.fell");
    CHECK(second.filename() == "-a $(hill); 'x'_2.fell");
    fs::copy_file(first, folder / "w.fell");
    CHECK(mentions(run_in(folder, "fellwalk-world info w.fell --json").out, "\"spacing_m\": 1"));

    must(write_file(folder / "words.tif", "words"));
    CHECK(mentions(error_of(import(folder / "words.tif")), "words.tif"));
    CHECK(mentions(error_of(import(source, folder / "no-tool")), "importing needs"));
    { const Importer cancelled(FELLWALK_BIN_DIR "/fellwalk-world", {folder / "words.tif"}); }
    CHECK(file_for_new_world("words"));
}

}  // namespace fellwalk
