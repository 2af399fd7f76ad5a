// The panels about the renderer.
#include <glm/geometric.hpp>

#include "client/overlays/panels.hpp"

namespace fellwalk {

void show_frame_panel(const Game& game) {
    constexpr size_t graphed_frames = 240;
    const std::span<const float> times =
        game.frames.times_ms().last(std::min(graphed_frames, game.frames.times_ms().size()));
    ImGui::PlotLines("##ms", times.data(), int(times.size()), 0, "ms a frame", 0, float(1.2 * percentile(times, 1)),
                     {300, 60});
    show_text("p50 {:.1f}   p95 {:.1f}   p99 {:.1f}   max {:.1f}", percentile(times, 0.5), percentile(times, 0.95),
              percentile(times, 0.99), percentile(times, 1));
    ImGui::Separator();
    const FrameStats& stats = game.frames.last();
    show_text("{:<10}{:>8}{:>8}", "pass", "CPU ms", "GPU ms");
    for (size_t pass = 0; pass < pass_names.size(); ++pass) {
        show_text("{:<10}{:>8.2f}{:>8.2f}", pass_names[pass], stats.passes[pass].cpu_ms, stats.passes[pass].gpu_ms);
    }
    ImGui::Separator();
    const auto tiles = int64_t(game.session().tiles().tiles().size());
    show_text("{} triangles of land, {} draw calls", stats.terrain.triangles, stats.draw_calls);
    show_text("{} objects; {} triangles with the grass", stats.objects.objects, stats.objects.triangles);
    show_text("CPU memory: {} tiles, {} MB", tiles, tiles * bytes_per_held_tile >> 20);
    show_text("GPU memory: {} pages, at most {} MB", stats.pages_held, stats.pages_held * bytes_per_page >> 20);
}

void show_settings_panel(Game& game) {
    for (size_t quality = 0; quality < quality_names.size(); ++quality) {
        if (quality > 0) ImGui::SameLine();
        if (ImGui::Button(quality_names[quality])) game.set_quality(Quality(quality));
    }
    for (const Setting& setting : list_settings(game.settings)) {
        if (bool* const* flag = std::get_if<bool*>(&setting.target)) {
            ImGui::Checkbox(setting.name, *flag);
            continue;
        }
        double value = setting.value();
        const bool is_wide = setting.least > 0 && setting.greatest > 50 * setting.least;
        const char* format = std::holds_alternative<int*>(setting.target) || setting.least > 100 ? "%.0f" : "%.2f";
        if (ImGui::SliderScalar(setting.name, ImGuiDataType_Double, &value, &setting.least, &setting.greatest, format,
                                is_wide ? ImGuiSliderFlags_Logarithmic : 0)) {
            setting.set(value);
        }
    }
}

void show_pages_panel(const Game& game) {
    constexpr size_t columns = 11, rows = 3;
    const std::span<const PatchDraw> drawn = game.renderer().drawn();
    show_text("{} held, {} drawn, {} just baked; near to far:", game.frames.last().pages_held, drawn.size(),
              game.frames.last().pages_baked);
    const size_t shown = std::min(drawn.size(), columns * rows);
    for (size_t index = 0; index < shown; ++index) {
        if (index % columns != 0) ImGui::SameLine(0, 4);
        ImGui::Image(texture_id(game.renderer().page(drawn[index * drawn.size() / shown].patch)), {34, 34});
    }
}

void label_tiles(const Game& game) {
    const TilePyramid& tiles = game.session().tiles();
    std::vector<TileKey> labelled;
    for (const PatchDraw& draw : game.renderer().drawn()) {
        const TileKey key = tile_of_patch(draw.patch);
        if (std::ranges::count(labelled, key) > 0) continue;
        labelled.push_back(key);
        const GroundPos centre = tiles.shape().area_of(key).overlap(tiles.shape().extent()).centre();
        const WorldPos place{centre.x_m, tiles.best_ground_at(centre).value_or(Ground{}).height_m, centre.z_m};
        const glm::dvec3 offset = game.camera().offset_of(place), toward = glm::normalize(offset);
        if (!cast_ray(tiles, {game.camera().eye, {toward.x, toward.y, toward.z}}, 0.9 * glm::length(offset))) {
            draw_world_label(game.camera(), place, IM_COL32(255, 230, 40, 255), key.name());
        }
    }
}

void outline_frustum(const Camera& camera, const Camera& frozen) {
    const auto width = float(frozen.width_px), height = float(frozen.height_px);
    const std::array<glm::vec2, 4> corners{{{0, 0}, {width, 0}, {width, height}, {0, height}}};
    // In growing pieces, so that the part in front of the camera shows even when the rest is behind it.
    for (int piece = 0; piece < 14; ++piece) {
        const double from_m = piece == 0 ? 0 : 1 << piece, to_m = 2 << piece;
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            const Ray edge = frozen.ray_through(corners[corner]), next = frozen.ray_through(corners[(corner + 1) % 4]);
            draw_world_line(camera, edge.at(from_m), edge.at(to_m), IM_COL32(255, 80, 200, 255));
            if (piece % 3 == 1) draw_world_line(camera, edge.at(to_m), next.at(to_m), IM_COL32(255, 80, 200, 255), 1);
        }
    }
}

}  // namespace fellwalk
