// The report as one page that needs no other file.
#include <openssl/evp.h>

#include "client/script/report.hpp"

namespace fellwalk {
namespace {

constexpr const char* style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2730; background: #f4f5f2; max-width: 1180px; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0 } h2 { margin-top: 1.6em; border-bottom: 1px solid #ccd }
table { border-collapse: collapse } td, th { padding: .2em 1em .2em 0; text-align: left; vertical-align: top }
.figures { columns: 2 } .figures td + td, .figures th + th { text-align: right; font-variant-numeric: tabular-nums }
.passed { color: #17753a } .failed { color: #c01c28; font-weight: bold } .skipped, small { color: #68727c }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(360px, 1fr)); gap: 1em }
.pair { display: grid; grid-template-columns: 2fr 1fr; gap: 1.5em; align-items: start }
figure { margin: 0 } img, svg { width: 100%; border-radius: 4px; background: #fff; display: block }
svg text { font-size: 13px; fill: #1d2730 })";

std::string data_url(ByteSpan jpeg) {
    std::string text(4 * ((jpeg.size() + 2) / 3) + 1, '\0');
    text.resize(EVP_EncodeBlock(reinterpret_cast<uint8_t*>(text.data()), jpeg.data(), int(jpeg.size())));
    return "data:image/jpeg;base64," + text;
}

std::string figure(ByteSpan jpeg, const std::string& caption) {
    return jpeg.empty() ? ""
                        : fmt::format("<figure><img alt=\"{0}\" src=\"{1}\"><figcaption>{0}</figcaption></figure>\n",
                                      escaped(caption), data_url(jpeg));
}

std::string checks_section(const Report& report) {
    std::vector<const Check*> checks;
    for (const Check& check : report.checks) checks.push_back(&check);
    std::stable_partition(checks.begin(), checks.end(),
                          [](const Check* check) { return check->verdict == Verdict::failed; });
    std::string rows, pictures;
    for (const Check* check : checks) {
        rows += fmt::format("<tr><td class=\"{0}\">{0}<td>{1}<td>{2}<td>{3}<td>{4}\n",
                            verdict_names[size_t(check->verdict)], escaped(check->kind), escaped(check->name),
                            check->line > 0 ? std::to_string(check->line) : "", escaped(check->detail));
        if (!check->evidence.empty())
            pictures += figure(encode_jpeg(check->evidence), "Found by the detector: " + check->name);
    }
    return fmt::format(
        "<h2>Checks</h2>\n<table><tr><th><th>Kind<th>Name<th>Line<th>Detail\n{}</table>\n<div "
        "class=\"grid\">{}</div>\n",
        rows, pictures);
}

std::string frame_plot(const Report& report) {
    constexpr double left = 60, width = 690, top = 15, height = 330;
    const double ceiling_ms = 5 * std::ceil(std::max(1.0, percentile(report.frame_ms, 1)) / 5);
    const auto y_of = [&](double ms) { return top + height * (1 - ms / ceiling_ms); };
    std::string svg = R"(<svg viewBox="0 0 760 375">)", points;
    for (int line = 0; line <= 5; ++line) {
        svg += fmt::format(R"(<path d="M{0} {1}h{2}" stroke="#dde"/><text x="6" y="{1}" dy="4">{3} ms</text>)", left,
                           y_of(ceiling_ms * line / 5), width, ceiling_ms * line / 5);
    }
    for (size_t frame = 0; frame < report.frame_ms.size(); ++frame) {
        points += fmt::format("{:.1f},{:.1f} ", left + width * double(frame) / double(report.frame_ms.size()),
                              y_of(report.frame_ms[frame]));
    }
    return svg +
           fmt::format(
               R"(<polyline points="{}" fill="none" stroke="#2563a8"/><text x="{}" y="367">{} frames</text></svg>)",
               points, left, report.frame_ms.size());
}

std::string route_map(const Report& report) {
    constexpr double side = 380;
    const Area& area = report.route.area;
    if (report.route.relief.empty()) return "";
    const auto x_of = [&](GroundPos place) { return side * (place.x_m - area.west_m) / (area.east_m - area.west_m); };
    const auto y_of = [&](GroundPos place) {
        return side * (place.z_m - area.north_m) / (area.south_m - area.north_m);
    };
    std::string svg = fmt::format(R"(<svg viewBox="0 0 {0} {0}"><image width="{0}" height="{0}" href="{1}"/>)", side,
                                  data_url(encode_jpeg(report.route.relief)));
    for (const std::vector<GroundPos>& leg : report.route.legs) {
        std::string points;
        for (const GroundPos place : leg) points += fmt::format("{:.1f},{:.1f} ", x_of(place), y_of(place));
        svg += fmt::format(
            R"(<polyline points="{}" fill="none" stroke="#d8301c" stroke-width="3" stroke-linecap="round"/>)", points);
    }
    for (size_t index = 0; index < report.shots.size(); ++index) {
        const GroundPos place = report.shots[index].place;
        svg += fmt::format(
            R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="9" fill="#fff"/><text x="{0:.1f}" y="{1:.1f}" dy="4" text-anchor="middle">{2}</text>)",
            x_of(place), y_of(place), index + 1);
    }
    return svg + fmt::format("</svg><small>North is up. From {}.</small>", describe(area));
}

std::string shots_section(const Report& report) {
    std::string figures;
    for (size_t index = 0; index < report.shots.size(); ++index) {
        const Shot& shot = report.shots[index];
        const std::string title = fmt::format("{}. {}", index + 1, shot.name);
        figures += figure(shot.picture, title) + figure(shot.golden, title + ": golden") +
                   figure(shot.difference, title + ": difference");
    }
    return figures.empty() ? "" : fmt::format("<h2>Screenshots</h2>\n<div class=\"grid\">{}</div>\n", figures);
}

std::string metrics_section(const Report& report) {
    const auto cell = [](const Metrics& metrics, const std::string& name) {
        const double value = metrics.contains(name) ? metrics.at(name) : std::nan("");
        return std::isnan(value) ? "<td>" : fmt::format("<td>{:.{}f}", value, value == std::floor(value) ? 0 : 2);
    };
    std::string rows = report.baseline.empty() ? "" : "<tr><th><th>Now<th>Baseline\n";
    for (const auto& [name, value] : report.metrics)
        rows += fmt::format("<tr><td>{}{}{}\n", name, cell(report.metrics, name), cell(report.baseline, name));
    return fmt::format("<h2>Metrics</h2>\n<div class=\"figures\"><table>{}</table></div>\n", rows);
}

}  // namespace

std::string report_html(const Report& report) {
    const int failed = report.count(Verdict::failed);
    return fmt::format(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{0}</title>\n<style>{1}</style>\n"
        "<h1>{0}: <span class=\"{2}\">{2}</span></h1>\n<p>{3} passed, {4} failed, {5} skipped. <small>{6}, in {7} "
        "mode, {8:.0f} s on {9}</small>\n"
        "{10}{11}<h2>Frame times and route</h2>\n<div "
        "class=\"pair\"><div>{12}</div><div>{13}</div></div>\n{14}</html>\n",
        escaped(report.name), style, failed > 0 ? "failed" : "passed", report.count(Verdict::passed), failed,
        report.count(Verdict::skipped), escaped(report.script), report.mode, report.seconds,
        escaped(report.gl_renderer), checks_section(report), shots_section(report), frame_plot(report),
        route_map(report), metrics_section(report));
}

}  // namespace fellwalk
