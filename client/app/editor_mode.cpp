#include "client/app/editor_mode.hpp"

#include <glm/gtc/constants.hpp>

#include <utility>

namespace fellwalk {
namespace {

constexpr double dab_interval_s = 0.05;
constexpr size_t max_dabs_in_flight = 4;
constexpr double max_radius_samples = 256;
constexpr double radius_per_notch = 1.2;
constexpr int ring_segments = 72;

// In the order of their keys, from 1 to 0.
constexpr std::array tool_names{"raise", "lower", "smooth", "flatten", "noise",
                                "paint", "place", "turn",   "scatter", "remove"};

double turn_reach_m(const WorldShape& shape) {
    return std::max(3.0, shape.spacing_m);
}

// Leaves `chosen` inside the list, which the server may have shortened.
template <class Named>
void show_choice(const char* label, const std::vector<Named>& list, size_t& chosen) {
    if (chosen >= list.size()) chosen = 0;
    std::vector<const char*> names;
    names.reserve(list.size());
    for (const Named& entry : list) names.push_back(entry.name.c_str());
    int index = int(chosen);
    if (ImGui::Combo(label, &index, names.data(), int(names.size()))) chosen = size_t(index);
}

// By name, so that the world's log can be read.
template <class Named>
Label name_of(const std::vector<Named>& list, size_t chosen) {
    return chosen < list.size() ? Label(list[chosen].name) : Label(1);
}

void draw_ring(const Camera& camera, const TilePyramid& tiles, WorldPos centre, double radius_m, ImU32 colour) {
    const auto point = [&](int segment) {
        const double angle = glm::two_pi<double>() * segment / ring_segments;
        const GroundPos place{centre.x_m + radius_m * std::cos(angle), centre.z_m + radius_m * std::sin(angle)};
        return WorldPos{place.x_m, tiles.best_ground_at(place).value_or(Ground{centre.y_m}).height_m, place.z_m};
    };
    const WorldPos first = point(0);
    WorldPos from = first;
    for (int segment = 1; segment <= ring_segments; ++segment) {
        const WorldPos to = segment < ring_segments ? point(segment) : first;
        draw_world_line(camera, std::exchange(from, to), to, colour);
    }
}

}  // namespace

void EditorMode::handle(const SDL_Event& event, Session& session) {
    const bool over_land = !ImGui::GetIO().WantCaptureMouse;
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT && over_land) {
        begin_stroke();
    } else if ((event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) ||
               (event.type == SDL_CONTROLLERBUTTONUP && event.cbutton.button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER)) {
        end_stroke();
    } else if (event.type == SDL_MOUSEWHEEL && over_land) {
        radius_m_ *= std::pow(radius_per_notch, event.wheel.y);
    } else if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
        const SDL_Keysym& key = event.key.keysym;
        const bool control = (key.mod & KMOD_CTRL) != 0, shift = (key.mod & KMOD_SHIFT) != 0;
        const int digit = key.scancode - SDL_SCANCODE_1;
        if (control && key.sym == SDLK_z && !shift) session.submit(Undo{});
        if (control && (key.sym == SDLK_y || (key.sym == SDLK_z && shift))) session.submit(Redo{});
        if (!control && digit >= 0 && digit < int(tool_names.size())) tool_ = Tool(digit);
    }
}

bool EditorMode::press_pad(int button, Session& session) {
    switch (button) {
        case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER:
            begin_stroke();
            return true;
        case SDL_CONTROLLER_BUTTON_LEFTSHOULDER:
            tool_ = Tool((size_t(tool_) + 1) % tool_names.size());
            return true;
        case SDL_CONTROLLER_BUTTON_DPAD_UP:
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
            radius_m_ *= std::pow(radius_per_notch, button == SDL_CONTROLLER_BUTTON_DPAD_UP ? 1 : -1);
            return true;
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
            ++(tool_ == Tool::paint ? material_ : kind_);  // The panel takes it round.
            return true;
        case SDL_CONTROLLER_BUTTON_X:
            session.submit(Undo{});
            return true;
        default:
            return false;
    }
}

void EditorMode::begin_stroke() {
    pressed_ = clicked_ = true;
    stroke_ = int64_t(random_() | 1);
    seed_ = uint32_t(random_());
    start_m_.reset();
}

void EditorMode::show_tools(Session& session) {
    const float column = 7 * ImGui::GetFontSize();
    for (size_t tool = 0; tool < tool_names.size(); ++tool) {
        if (tool % 3 != 0) ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + column * float(tool % 3));
        if (ImGui::RadioButton(fmt::format("{} {}", (tool + 1) % 10, tool_names[tool]).c_str(), tool_ == Tool(tool)))
            tool_ = Tool(tool);
    }
    show_options(session.outdoors(), session.tiles().shape().spacing_m);
    if (ImGui::Button("Undo (Ctrl+Z)")) session.submit(Undo{});
    ImGui::SameLine();
    if (ImGui::Button("Redo (Ctrl+Y)")) session.submit(Redo{});
    show_text("Left button edits, right looks,\nwheel sizes. Revision {}.", session.progress().revision);
}

void EditorMode::show_options(const Outdoors& outdoors, double spacing_m) {
    constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
    const double least_m = 2 * spacing_m, greatest_m = max_radius_samples * spacing_m;
    if (tool_ != Tool::place && tool_ != Tool::turn) {
        ImGui::SliderScalar("Size", ImGuiDataType_Double, &radius_m_, &least_m, &greatest_m, "%.0f m",
                            ImGuiSliderFlags_Logarithmic);
    }
    radius_m_ = std::clamp(radius_m_, least_m, greatest_m);
    if (tool_ <= Tool::paint) ImGui::SliderFloat("Strength", &strength_, 0.05F, 1, "%.2f", clamped);
    if (tool_ == Tool::paint) show_choice("Material", outdoors.materials, material_);
    if (tool_ == Tool::remove) ImGui::Checkbox("Only one kind", &only_kind_);
    if (tool_ == Tool::place || tool_ == Tool::scatter || (tool_ == Tool::remove && only_kind_))
        show_choice("Kind", outdoors.catalogue, kind_);
    if (tool_ == Tool::place) {
        ImGui::Checkbox("Any heading", &random_heading_);
        if (!random_heading_) ImGui::SliderFloat("Heading", &heading_degrees_, 0, 360, "%.0f deg", clamped);
        ImGui::SliderFloat2("Tilt", tilt_degrees_.data(), -180, 180, "%.0f deg", clamped);
    }
    if (tool_ == Tool::turn) ImGui::SliderFloat("Each click", &turn_degrees_, -180, 180, "%.0f deg", clamped);
    if (tool_ == Tool::scatter) {
        ImGui::SliderFloat("Density", &per_hectare_, 1, 1'000, "%.0f a hectare",
                           clamped | ImGuiSliderFlags_Logarithmic);
    }
}

void EditorMode::show(Game& game, double elapsed_s) {
    Session& session = game.session();
    show_panel("Edit", {0, 0.72F}, [&] { show_tools(session); });
    since_dab_s_ += elapsed_s;
    const bool clicked = std::exchange(clicked_, false);
    const std::optional<WorldPos> place = pointed_ground(game.camera(), session.tiles());
    if (!place || (ImGui::GetIO().WantCaptureMouse && !pressed_)) return;
    const WorldShape& shape = session.tiles().shape();
    const double ring_m = tool_ == Tool::place  ? shape.spacing_m
                          : tool_ == Tool::turn ? turn_reach_m(shape)
                                                : radius_m_;
    draw_ring(game.camera(), session.tiles(), *place, ring_m, IM_COL32(255, 235, 120, 255));
    draw_ring(game.camera(), session.tiles(), *place, ring_m / 24, IM_COL32(255, 235, 120, 160));
    const bool repeats = pressed_ && tool_ != Tool::place && tool_ != Tool::turn;
    const bool is_due = clicked || (repeats && since_dab_s_ >= dab_interval_s);
    if (!is_due || session.commands_waiting() >= max_dabs_in_flight) return;
    since_dab_s_ = 0;
    session.submit(ApplyEdits{{edit_at(*place, shape, session.outdoors())}, stroke_});
}

Edit EditorMode::edit_at(WorldPos place, const WorldShape& shape, const Outdoors& outdoors) {
    const GroundPos at = place.ground();
    const Label kind = name_of(outdoors.catalogue, kind_);
    switch (tool_) {
        case Tool::place:
            return PlaceObject{
                at,
                kind,
                {random_heading_ ? double(seed_ % 360) : heading_degrees_, tilt_degrees_[0], tilt_degrees_[1]}};
        case Tool::turn:
            return TurnObject{at, turn_reach_m(shape), {}, turn_degrees_};
        case Tool::scatter:
            return ScatterObjects{at, radius_m_, kind, std::min<double>(per_hectare_, most_per_hectare(shape)), seed_};
        case Tool::remove:
            return RemoveObjects{at, radius_m_, only_kind_ ? std::optional(kind) : std::nullopt};
        default:
            return brush_at(place, shape, outdoors);
    }
}

Brush EditorMode::brush_at(WorldPos place, const WorldShape& shape, const Outdoors& outdoors) {
    const bool moves_by = tool_ == Tool::raise || tool_ == Tool::lower || tool_ == Tool::noise;
    start_m_ = start_m_.value_or(place.y_m);
    // At full strength the ground moves by the brush's radius in a second, and always by at least one step.
    return {.kind = BrushKind(tool_),
            .at = place.ground(),
            .radius_m = radius_m_,
            .by_m = std::max(shape.range.step_m, strength_ * strength_ * radius_m_ * dab_interval_s),
            .strength = moves_by ? 1 : strength_ * 0.6,
            .to_m = start_m_,
            .material = name_of(outdoors.materials, material_),
            .seed = seed_};
}

void announce_outcomes(Session& session, Hud& hud) {
    for (const Result<Outcome>& outcome : session.take_outcomes()) {
        if (!outcome) hud.announce("Not done: " + outcome.error().message);
        if (outcome && outcome->samples_clamped > 0)
            hud.announce("The ground has reached the limit of this world's heights.");
    }
}

}  // namespace fellwalk
