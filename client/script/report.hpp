// What a fly-through found, and the files that tell of it.
#pragma once

#include <filesystem>

#include "client/app/metrics.hpp"

namespace fellwalk {

enum class Verdict { passed, failed, skipped };
constexpr std::array<const char*, 3> verdict_names{"passed", "failed", "skipped"};

struct Check {
    std::string kind, name;
    int line = 0;  // Of the script, or 0.
    Verdict verdict = Verdict::passed;
    std::string detail;
    Image evidence;  // Perhaps empty.
};

// Pictures are held as JPEG, for the page. The exact ones are files beside it.
struct Shot {
    std::string name;
    GroundPos place;
    Bytes picture, golden, difference;  // The last two are empty unless the picture differs from a golden image.
};

struct RouteMap {
    Area area;
    Image relief;
    std::vector<std::vector<GroundPos>> legs;  // A teleport starts a new one.
};

struct Report {
    std::string name, script, mode, gl_renderer;
    double seconds = 0;
    std::vector<Check> checks;
    std::vector<Shot> shots;
    Metrics metrics, baseline;
    std::vector<float> frame_ms;
    RouteMap route;

    int count(Verdict verdict) const { return int(std::ranges::count(checks, verdict, &Check::verdict)); }
};

// report.html, report.json and junit.xml, and a picture for each check that has one.
Result<> write_report(const Report& report, const std::filesystem::path& folder);

struct Baseline {
    std::string mode;
    Metrics metrics;

    // From a report.json, or the folder that holds one.
    static Result<Baseline> read(const std::filesystem::path& path);
};

// Adds a check for each cost that must not grow.
void compare_with_baseline(Report& report, const Baseline& baseline);

std::string report_html(const Report& report);
Bytes encode_jpeg(const Image& picture);

// For HTML and XML alike.
std::string escaped(std::string_view text);

}  // namespace fellwalk
