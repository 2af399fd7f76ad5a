#include "client/overlays/panels.hpp"

namespace fellwalk {
namespace {

constexpr double sample_interval_s = 0.25;
constexpr size_t graphed_samples = 120;
constexpr float level_map_px = 76, tile_px = 6;
constexpr int maps_per_row = 4;

// By TileState.
constexpr std::array<std::pair<const char*, ImU32>, 4> states{{{"wanted", IM_COL32(230, 70, 60, 255)},
                                                               {"asked", IM_COL32(240, 200, 50, 255)},
                                                               {"held", IM_COL32(80, 190, 100, 255)},
                                                               {"spare", IM_COL32(90, 110, 140, 255)}}};

// One level's tiles around the eye, north up.
void show_level_map(const Game& game, int level) {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), end(corner.x + level_map_px, corner.y + level_map_px);
    const ImVec2 centre(corner.x + level_map_px / 2, corner.y + level_map_px / 2);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, end, IM_COL32(0, 0, 0, 110));
    canvas.PushClipRect(corner, end, true);
    const Camera camera = game.camera();
    const double tile_m = game.session().tiles().shape().tile_m(level);
    for (const auto& [key, state] : game.session().progress().tiles) {
        if (key.level != level) continue;
        const ImVec2 at(std::floor(centre.x + tile_px * float(key.x - camera.eye.x_m / tile_m)),
                        std::floor(centre.y + tile_px * float(key.z - camera.eye.z_m / tile_m)));
        canvas.AddRectFilled(at, {at.x + tile_px - 1, at.y + tile_px - 1}, states[size_t(state)].second);
    }
    canvas.AddLine(centre, {centre.x + 14 * camera.forward.x, centre.y + 14 * camera.forward.z}, IM_COL32_WHITE, 2);
    canvas.AddText({corner.x + 2, corner.y}, IM_COL32_WHITE, std::to_string(level).c_str());
    canvas.PopClipRect();
    ImGui::Dummy({level_map_px, level_map_px});
}

void show_graph(const char* unit, const std::vector<float>& values) {
    const std::string label = fmt::format("{:.0f} {}", values.empty() ? 0 : values.back(), unit);
    ImGui::PlotLines(fmt::format("##{}", unit).c_str(), values.data(), int(values.size()), 0, label.c_str(), 0, FLT_MAX,
                     {maps_per_row * (level_map_px + 4), 40});
}

void show_link_controls(LinkSimulator* link) {
    if (link == nullptr) return show_text("Start with --simulate-link to shape the link.");
    LinkConditions conditions = link->conditions();
    const auto slider = [](const char* name, double& value, double greatest) {
        constexpr double least = 0;
        ImGui::SliderScalar(name, ImGuiDataType_Double, &value, &least, &greatest, "%.0f",
                            ImGuiSliderFlags_AlwaysClamp);
    };
    slider("rtt ms", conditions.round_trip_ms, 1'000);
    slider("jitter ms", conditions.jitter_ms, 200);
    slider("loss %", conditions.loss_percent, 100);
    slider("kbit/s (0: any)", conditions.kbit_per_s, 20'000);
    link->set_conditions(conditions);
}

}  // namespace

void StreamingPanel::sample(const Session& session, double elapsed_s) {
    if (!sampled_bytes_) sampled_bytes_ = session.bytes_received();
    if ((since_sample_s_ += elapsed_s) < sample_interval_s) return;
    const uint64_t bytes = session.bytes_received();
    kilobytes_per_s_.push_back(
        float(double(bytes - *std::exchange(sampled_bytes_, bytes)) / 1e3 / std::exchange(since_sample_s_, 0)));
    round_trips_ms_.push_back(float(1e3 * session.round_trip_s()));
    if (round_trips_ms_.size() <= graphed_samples) return;
    for (std::vector<float>* graph : {&kilobytes_per_s_, &round_trips_ms_}) graph->erase(graph->begin());
}

void StreamingPanel::show(Game& game, double elapsed_s) {
    const Session& session = game.session();
    sample(session, elapsed_s);
    for (int level = 0; level <= session.tiles().shape().top_level(); ++level) {
        if (level % maps_per_row != 0) ImGui::SameLine(0, 4);
        show_level_map(game, level);
    }
    for (const auto& [name, colour] : states) {
        ImGui::TextColored(ImColor(colour), "%s", name);
        ImGui::SameLine();
    }
    const StreamProgress& progress = session.progress();
    show_text("{} of {}", progress.held, progress.wanted);
    show_graph("KB/s", kilobytes_per_s_);
    show_graph("ms round trip", round_trips_ms_);
    show_text("{} downloads, {} cache hits, {} patches", progress.downloads, progress.cache_hits, progress.patches);
    show_text("{:.2f} MB received; revision {}", double(session.bytes_received()) / 1e6, progress.revision);
    ImGui::Separator();
    show_link_controls(game.venue().link.get());
}

}  // namespace fellwalk
