#include "client/app/metrics.hpp"

#include <nlohmann/json.hpp>

#include <numeric>

#include "client/app/game.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_logged_frames = 400'000;
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

struct Metric {
    const char* name;
    double (*read)(const Game&);
};

double hitches(const Game& game) {
    const double limit_ms = 2 * percentile(game.frames.times_ms(), 0.5);
    return double(std::ranges::count_if(game.frames.times_ms(), [&](float ms) { return ms > limit_ms; }));
}

double mean_ms(const Game& game) {
    const std::span<const float> times = game.frames.times_ms();
    return std::accumulate(times.begin(), times.end(), 0.0) / double(times.size());
}

double ground_m(const Game& game) {
    const std::optional<Ground> ground =
        game.is_ready() ? game.session().tiles().ground_at(game.camera().eye.ground()) : std::nullopt;
    return ground ? ground->height_m : unknown;
}

double bytes_at(const std::optional<Milestone>& milestone) {
    return milestone ? double(milestone->bytes) : unknown;
}

double seconds_at(const std::optional<Milestone>& milestone) {
    return milestone ? milestone->seconds : unknown;
}

const std::vector<Metric> all_metrics{
    {"bytes_received", [](const Game& game) { return double(game.session().bytes_received()); }},
    {"bytes_to_playable", [](const Game& game) { return bytes_at(game.session().first_playable()); }},
    {"seconds_to_playable", [](const Game& game) { return seconds_at(game.session().first_playable()); }},
    {"bytes_to_complete", [](const Game& game) { return bytes_at(game.session().first_complete()); }},
    {"seconds_to_complete", [](const Game& game) { return seconds_at(game.session().first_complete()); }},
    {"round_trip_ms", [](const Game& game) { return 1e3 * game.session().round_trip_s(); }},
    {"tiles_held",
     [](const Game& game) { return double(game.is_ready() ? game.session().tiles().tiles().size() : 0); }},
    {"tiles_downloaded", [](const Game& game) { return double(game.session().progress().downloads); }},
    {"cache_hits", [](const Game& game) { return double(game.session().progress().cache_hits); }},
    {"tile_patches", [](const Game& game) { return double(game.session().progress().patches); }},
    {"revision", [](const Game& game) { return double(game.session().progress().revision); }},
    {"frames", [](const Game& game) { return double(game.frames.count()); }},
    {"frame_ms_mean", mean_ms},
    {"frame_ms_p50", [](const Game& game) { return percentile(game.frames.times_ms(), 0.5); }},
    {"frame_ms_p95", [](const Game& game) { return percentile(game.frames.times_ms(), 0.95); }},
    {"frame_ms_p99", [](const Game& game) { return percentile(game.frames.times_ms(), 0.99); }},
    {"frame_ms_max", [](const Game& game) { return percentile(game.frames.times_ms(), 1); }},
    {"hitches", hitches},
    {"triangles", [](const Game& game) { return double(game.frames.last().terrain.triangles); }},
    {"triangles_mean", [](const Game& game) { return game.frames.mean_triangles(); }},
    {"objects", [](const Game& game) { return double(game.frames.last().objects.objects); }},
    {"object_triangles", [](const Game& game) { return double(game.frames.last().objects.triangles); }},
    {"hour", [](const Game& game) { return game.frame(0).hour; }},
    {"swimming", [](const Game& game) { return double(game.session().player().state().swimming); }},
    {"draw_calls", [](const Game& game) { return double(game.frames.last().draw_calls); }},
    {"pages_held", [](const Game& game) { return double(game.frames.last().pages_held); }},
    {"x_m", [](const Game& game) { return game.camera().eye.x_m; }},
    {"eye_m", [](const Game& game) { return game.camera().eye.y_m; }},
    {"z_m", [](const Game& game) { return game.camera().eye.z_m; }},
    {"heading_degrees", [](const Game& game) { return game.look.heading_degrees; }},
    {"ground_m", ground_m},
    {"eye_above_ground_m", [](const Game& game) { return game.camera().eye.y_m - ground_m(game); }},
    {"correction_m", [](const Game& game) { return game.session().player().largest_correction_m(); }},
};

}  // namespace

void FrameLog::add(double frame_ms, const FrameStats& stats) {
    if (times_ms_.size() == max_logged_frames)
        times_ms_.erase(times_ms_.begin(), times_ms_.begin() + max_logged_frames / 2);
    times_ms_.push_back(float(frame_ms));
    last_ = stats;
    ++count_;
    triangles_ += stats.terrain.triangles;
}

double percentile(std::span<const float> values, double share) {
    if (values.empty()) return 0;
    std::vector<float> sorted(values.begin(), values.end());
    const auto place = sorted.begin() + std::lround(share * double(sorted.size() - 1));
    std::ranges::nth_element(sorted, place);
    return *place;
}

Metrics measure(const Game& game) {
    Metrics metrics;
    for (const Metric& metric : all_metrics) metrics[metric.name] = metric.read(game);
    return metrics;
}

std::vector<std::string> metric_names() {
    std::vector<std::string> names;
    std::ranges::transform(all_metrics, std::back_inserter(names), &Metric::name);
    return names;
}

std::string to_json(const Metrics& metrics) {
    nlohmann::json json;
    for (const auto& [name, value] : metrics)
        json[name] = value == std::floor(value) ? nlohmann::json(int64_t(value)) : nlohmann::json(value);
    return json.dump(2) + "\n";
}

}  // namespace fellwalk
