#include "client/app/editor_mode.hpp"

#include <glm/gtc/constants.hpp>

#include "world/sources/ground_cover.hpp"

namespace fellwalk {
namespace {

constexpr double dab_interval_s = 0.05;
constexpr size_t max_dabs_in_flight = 4;
constexpr double max_radius_samples = 256;
constexpr double radius_per_notch = 1.2;
constexpr int ring_segments = 72;

void draw_ring(const Camera& camera, const TilePyramid& tiles, WorldPos centre, double radius_m, ImU32 colour) {
    const auto point = [&](int segment) {
        const double angle = glm::two_pi<double>() * segment / ring_segments;
        const GroundPos place{centre.x_m + radius_m * std::cos(angle), centre.z_m + radius_m * std::sin(angle)};
        return WorldPos{place.x_m, tiles.best_ground_at(place).value_or(Ground{centre.y_m}).height_m, place.z_m};
    };
    for (int segment = 0; segment < ring_segments; ++segment)
        draw_world_line(camera, point(segment), point(segment + 1), colour);
}

}  // namespace

void EditorMode::handle(const SDL_Event& event, Session& session) {
    const bool over_land = !ImGui::GetIO().WantCaptureMouse;
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT && over_land) {
        pressed_ = clicked_ = true;
        stroke_ = int64_t(random_() | 1);
        brush_.seed = uint32_t(random_());
        brush_.to_m.reset();
    } else if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) {
        end_stroke();
    } else if (event.type == SDL_MOUSEWHEEL && over_land) {
        brush_.radius_m *= std::pow(radius_per_notch, event.wheel.y);
    } else if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
        const SDL_Keysym& key = event.key.keysym;
        const bool control = (key.mod & KMOD_CTRL) != 0, shift = (key.mod & KMOD_SHIFT) != 0;
        const int digit = key.scancode - SDL_SCANCODE_1;
        if (control && key.sym == SDLK_z && !shift) session.submit(Undo{});
        if (control && (key.sym == SDLK_y || (key.sym == SDLK_z && shift))) session.submit(Redo{});
        if (!control && digit >= 0 && digit < int(brush_names.size())) brush_.kind = BrushKind(digit);
    }
}

void EditorMode::show_tools(Session& session) {
    for (size_t kind = 0; kind < brush_names.size(); ++kind) {
        if (kind % 3 != 0) ImGui::SameLine(8 + 92 * float(kind % 3));
        if (ImGui::RadioButton(fmt::format("{} {}", kind + 1, brush_names[kind]).c_str(),
                               brush_.kind == BrushKind(kind)))
            brush_.kind = BrushKind(kind);
    }
    const double least_m = 2 * session.tiles().shape().spacing_m, greatest_m = max_radius_samples * least_m / 2;
    ImGui::SliderScalar("Size", ImGuiDataType_Double, &brush_.radius_m, &least_m, &greatest_m, "%.0f m",
                        ImGuiSliderFlags_Logarithmic);
    brush_.radius_m = std::clamp(brush_.radius_m, least_m, greatest_m);
    ImGui::SliderFloat("Strength", &strength_, 0.05F, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::Combo("Material", &brush_.material, stock_material_names.data(), stock_material_names.size());
    if (ImGui::Button("Undo (Ctrl+Z)")) session.submit(Undo{});
    ImGui::SameLine();
    if (ImGui::Button("Redo (Ctrl+Y)")) session.submit(Redo{});
    show_text("Left button paints, right looks,\nwheel sizes. Revision {}.", session.progress().revision);
}

void EditorMode::show(Game& game, double elapsed_s) {
    Session& session = game.session();
    show_panel("Edit", {0, 0.72F}, [&] { show_tools(session); });
    since_dab_s_ += elapsed_s;
    const bool clicked = std::exchange(clicked_, false);
    const std::optional<WorldPos> place = pointed_ground(game.camera(), session.tiles());
    if (!place || (ImGui::GetIO().WantCaptureMouse && !pressed_)) return;
    draw_ring(game.camera(), session.tiles(), *place, brush_.radius_m, IM_COL32(255, 235, 120, 255));
    draw_ring(game.camera(), session.tiles(), *place, brush_.radius_m / 24, IM_COL32(255, 235, 120, 160));
    const bool is_due = clicked || (pressed_ && since_dab_s_ >= dab_interval_s);
    if (is_due && session.commands_waiting() < max_dabs_in_flight) dab(session, *place);
}

void EditorMode::dab(Session& session, WorldPos place) {
    since_dab_s_ = 0;
    // At full strength the ground moves by the brush's radius in a second, and always by at least one step.
    const double least_m = session.tiles().shape().range.step_m;
    const bool moves_by =
        brush_.kind == BrushKind::raise || brush_.kind == BrushKind::lower || brush_.kind == BrushKind::noise;
    brush_.at = place.ground();
    brush_.by_m = std::max(least_m, strength_ * strength_ * brush_.radius_m * dab_interval_s);
    brush_.strength = moves_by ? 1 : strength_ * 0.6;
    brush_.to_m = brush_.to_m.value_or(place.y_m);
    session.submit(ApplyEdits{{brush_}, stroke_});
}

void announce_outcomes(Session& session, Hud& hud) {
    for (const Result<Outcome>& outcome : session.take_outcomes()) {
        if (!outcome) hud.announce("Not done: " + outcome.error().message);
        if (outcome && outcome->samples_clamped > 0)
            hud.announce("The ground has reached the limit of this world's heights.");
    }
}

}  // namespace fellwalk
