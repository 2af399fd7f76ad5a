#include "client/script/script.hpp"

#include "client/script/report.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

Result<Script> script_of(std::string_view text) {
    const TempFolder folder;
    must(write_file(folder / "s.toml", text));
    return read_script(folder / "s.toml");
}

}  // namespace

TEST_CASE("a mistake in a script is reported with its file, its line and the nearest valid name") {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"[[step]]\ndo = 'screenshoot'", R"(s.toml:2: do: there is no name "screenshoot"; did you mean "screenshot"?)"},
        {"[[step]]\ndo = 'walk'\nsecnds = 2", R"(s.toml:3: there is no key "secnds"; did you mean "seconds"?)"},
        {"[[step]]\ndo = 'assert'\nmetric = 'frame_p99'\nmax = 1", R"(did you mean "frame_ms_p99"?)"},
        {"[[step]]\ndo = 'set'\noverlays = [\n'wirefame']",
         R"(s.toml:4: overlays: there is no name "wirefame"; did you mean "wireframe"?)"},
        {"[[steps]]\ndo = 'wait'", R"(did you mean "step"?)"},
        {"\n[[step]]\ndo = 'walk'", "s.toml:2: \"seconds\" is missing"},
        {"[[step]]\ndo = 'walk'\nseconds = nan", "s.toml:3: seconds: must be a number"},
        {"[[step]]\ndo = 'edit'\nedit = 'raise --at 0,0 --by 1'", "s.toml:3: edit: --radius is required"},
        {"[[step]]\ndo = 'screenshot'\nname = '../x'", "s.toml:3: name: may hold only"},
        {"[[step]]\ndo = 'fly'\nseconds = 1\npoints = [{at = [1], height = 1}]", "s.toml:4: at: must be a list of 2"},
        {"name = \n", "s.toml:1: "},
    };
    for (const auto& [text, message] : cases) CHECK(mentions(error_of(script_of(text)), message));
}

TEST_CASE("a script saved with a byte-order mark, CRLF and other letter case reads the same") {
    const Script script =
        must(script_of("\xef\xbb\xbfMode = 'Timing'\r\n\r\n[[Step]]\r\nDo = 'WALK'\r\nSeconds = 2\r\n"));
    CHECK(script.mode == ScriptMode::timing);
    CHECK(std::get<WalkStep>(script.steps.at(0).action).seconds == 2);
}

TEST_CASE("a camera path passes through its points without a jolt, and turns the short way") {
    std::vector<PathPoint> points{{{0, 0, 0}, 350}, {{30, 0, 0}, 10}, {{30, 0, 60}}};
    spread_times(points, 9);
    const CameraPath path(points);
    CHECK(path.at(3).eye.x_m == doctest::Approx(30));
    CHECK(path.at(9).eye.z_m == doctest::Approx(60));
    CHECK(path.at(3.001).eye.x_m - 30 == doctest::Approx(30 - path.at(2.999).eye.x_m).epsilon(1e-4));
    CHECK(std::abs(*path.at(1.5).heading_degrees - 360) < 10);
    CHECK(std::fmod(*path.at(9).heading_degrees, 360) == doctest::Approx(180));
}

TEST_CASE("a script's text stays text in the report") {
    const TempFolder folder;
    const std::string hostile = "<script>alert(\"&\")</script>";
    must(
        write_report({.name = hostile, .script = hostile, .checks = {{"assert", hostile, 1, Verdict::failed, hostile}}},
                     folder / ""));
    for (const char* file : {"report.html", "junit.xml"}) {
        CHECK(text_of(folder / file).find("<script>") == std::string::npos);
        CHECK(mentions(text_of(folder / file), "&#60;script&#62;alert(&#34;&#38;"));
    }
}

TEST_CASE("a baseline fails a cost that has grown, and compares times only between timing runs") {
    for (const std::string mode : {"timing", "picture"}) {
        Report report{
            .mode = mode,
            .metrics = {{"triangles_mean", 105}, {"bytes_received", 120}, {"frame_ms_p50", 20}, {"frame_ms_p99", 20}}};
        compare_with_baseline(
            report,
            {mode, {{"triangles_mean", 100}, {"bytes_received", 100}, {"frame_ms_p50", 10}, {"frame_ms_p99", 20}}});
        CHECK(report.count(Verdict::failed) == (mode == "timing" ? 2 : 1));
        CHECK(report.count(Verdict::skipped) == (mode == "timing" ? 0 : 2));
    }
}

}  // namespace fellwalk
