#include "client/script/report.hpp"

#include <nlohmann/json.hpp>
#include <stb_image_write.h>

#include "net/commands.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t max_report_bytes = 64 << 20;
constexpr int jpeg_quality = 90;

struct Budget {
    const char* metric;
    double growth_percent;
    bool is_a_time;  // Times are compared only between timing runs.
};

constexpr std::array<Budget, 4> budgets{{{"triangles_mean", 10, false},
                                         {"bytes_received", 10, false},
                                         {"frame_ms_p50", 25, true},
                                         {"frame_ms_p99", 50, true}}};

std::string evidence_file(const Check& check) {
    return fmt::format("findings/{}.png", check.name);
}

std::string report_json(const Report& report) {
    Json json{{"name", report.name},
              {"script", report.script},
              {"mode", report.mode},
              {"gl_renderer", report.gl_renderer},
              {"passed", report.count(Verdict::failed) == 0},
              {"seconds", report.seconds},
              {"checks", Json::array()},
              {"screenshots", Json::array()}};
    for (const Check& check : report.checks) {
        Json entry{{"kind", check.kind},
                   {"name", check.name},
                   {"line", check.line},
                   {"verdict", verdict_names[size_t(check.verdict)]},
                   {"detail", check.detail}};
        if (!check.evidence.empty()) entry["picture"] = evidence_file(check);
        json["checks"].push_back(entry);
    }
    for (const Shot& shot : report.shots) json["screenshots"].push_back(shot.name + ".png");
    json["metrics"] = Json::parse(to_json(report.metrics));
    json["frame_ms"] = report.frame_ms;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string junit_xml(const Report& report) {
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\" time=\"{:.3f}\">\n",
        escaped(report.name), report.checks.size(), report.count(Verdict::failed), report.count(Verdict::skipped),
        report.seconds);
    for (const Check& check : report.checks) {
        xml += fmt::format("  <testcase classname=\"{}\" name=\"{}\" file=\"{}\" line=\"{}\">", escaped(check.kind),
                           escaped(check.name), escaped(report.script), check.line);
        if (check.verdict != Verdict::passed)
            xml += fmt::format("<{} message=\"{}\"/>", check.verdict == Verdict::failed ? "failure" : "skipped",
                               escaped(check.detail));
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace

Result<> write_report(const Report& report, const std::filesystem::path& folder) {
    Result<> written = first_failure({write_file(folder / "report.json", report_json(report)),
                                      write_file(folder / "junit.xml", junit_xml(report)),
                                      write_file(folder / "report.html", report_html(report))});
    for (const Check& check : report.checks) {
        if (written && !check.evidence.empty())
            written = write_file(folder / evidence_file(check), encode_png(check.evidence, Alpha::dropped));
    }
    return written;
}

Result<Baseline> Baseline::read(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path file = std::filesystem::is_directory(path, ignored) ? path / "report.json" : path;
    return read_text_file(file, max_report_bytes).and_then([&](const std::string& text) -> Result<Baseline> {
        Json json = Json::parse(text, nullptr, false);
        if (!json.is_object() || !json["mode"].is_string() || !json["metrics"].is_object())
            return fail("{}: not the report.json of a fly-through", file.string());
        Baseline baseline{json["mode"]};
        for (const auto& metric : json["metrics"].items()) {
            if (metric.value().is_number()) baseline.metrics[metric.key()] = metric.value();
        }
        return baseline;
    });
}

void compare_with_baseline(Report& report, const Baseline& baseline) {
    report.baseline = baseline.metrics;
    for (const auto& [metric, growth_percent, is_a_time] : budgets) {
        Check& check = report.checks.emplace_back(Check{"baseline", metric, 0, Verdict::skipped});
        if (!baseline.metrics.contains(metric) || baseline.mode != report.mode ||
            (is_a_time && report.mode != "timing")) {
            check.detail = is_a_time ? "needs two timing runs" : "needs two runs in the same mode";
            continue;
        }
        const double before = baseline.metrics.at(metric), now = report.metrics.at(metric);
        check.verdict = now <= before * (1 + growth_percent / 100) ? Verdict::passed : Verdict::failed;
        check.detail = fmt::format("{:.7g}, against {:.7g} before; it may grow by {}%", now, before, growth_percent);
    }
}

Bytes encode_jpeg(const Image& picture) {
    Bytes file;
    const auto append = [](void* target, void* data, int size) {
        std::copy_n(static_cast<uint8_t*>(data), size, std::back_inserter(*static_cast<Bytes*>(target)));
    };
    stbi_write_jpg_to_func(append, &file, picture.rect().width(), picture.rect().depth(), sizeof(Rgba),
                           picture.values().data(), jpeg_quality);
    return file;
}

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : printable(std::string(text))) {
        safe += std::string_view("&<>\"'").find(letter) == std::string_view::npos ? std::string(1, letter)
                                                                                  : fmt::format("&#{};", int{letter});
    }
    return safe;
}

}  // namespace fellwalk
