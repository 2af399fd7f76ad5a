#include "client/hud/map_screen.hpp"

#include "client/input/text_editing.hpp"
#include "client/menus/form.hpp"

namespace fellwalk {
namespace {

constexpr double usual_span_m = 8'000, least_span_cells = 200, greatest_span_m = 2 * max_view_distance_m;
constexpr double zoom_per_notch = 1.35;
constexpr float pan_ems = 1.2F, pick_ems = 0.9F, max_picture_rows = 900;
constexpr size_t max_named_others = 40;

ImDrawList& canvas() {
    return *ImGui::GetWindowDrawList();
}

// 1, 2 or 5 times a power of ten, and at most `most_m`.
double round_length_m(double most_m) {
    const double power = std::pow(10, std::floor(std::log10(most_m))), digit = most_m / power;
    return power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
}

std::string unused_name(const std::vector<Marker>& markers) {
    for (int number = 1;; ++number) {
        std::string name = fmt::format("Marker {}", number);
        if (std::ranges::count(markers, name, &Marker::name) == 0) return name;
    }
}

void draw_cross(ImVec2 point) {
    for (const ImVec2 way : {ImVec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        canvas().AddLine(point + way * (0.6F * em()), point + way * (1.15F * em()), colours::ink, 0.2F * em());
        canvas().AddLine(point + way * (0.65F * em()), point + way * (1.1F * em()), colours::text, 0.09F * em());
    }
}

}  // namespace

void MapScreen::open(const Session& session) {
    const Area extent = session.tiles().shape().extent();
    centre_ = session.player().eye().ground();
    if (span_m_ == 0) span_m_ = std::min(usual_span_m, 1.2 * (extent.south_m - extent.north_m));
    points_with_mouse_ = false;
    naming_.reset();
}

MapView MapScreen::view() const {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    return {centre_, window * 0.5F, span_m_ / window.y};
}

ImVec2 MapScreen::cursor() const {
    return points_with_mouse_ && ImGui::IsMousePosValid() ? ImGui::GetMousePos() : view().middle;
}

bool MapScreen::show(Session& session, double heading_degrees, std::vector<Marker>& markers, const Press& press,
                     bool uses_pad, double elapsed_s) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("map", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::SetCursorPos({0, 0});
    const bool is_clicked =
        ImGui::InvisibleButton("land", io.DisplaySize) && length_of(io.MousePos - io.MouseClickedPos[0]) < 0.3F * em();
    const bool travels =
        !naming_ && session.welcome().may_fly && (press.key == MenuKey::alternate || press.scancode == SDL_SCANCODE_T);
    const bool closes = travels || (!naming_ && press.key == MenuKey::back);
    const WorldShape& shape = session.tiles().shape();
    if (naming_) {
        name(markers, is_clicked ? Press{MenuKey::accept} : press);
    } else {
        points_with_mouse_ |= is_clicked;
        move(press, shape);
        mark(markers, press, is_clicked);
    }
    if (travels) session.teleport({inside_walls(shape, view().place_at(cursor()))});

    const GroundPos from = view().place_at({0, 0}), to = view().place_at(io.DisplaySize);
    picture_.follow(session, {from.x_m, from.z_m, to.x_m, to.z_m},
                    span_m_ / std::min(io.DisplaySize.y * io.DisplayFramebufferScale.y, max_picture_rows), elapsed_s);
    canvas().PushClipRectFullScreen();
    draw(session, heading_degrees, markers);
    draw_legend(session, uses_pad);
    canvas().PopClipRect();
    ImGui::End();
    return !closes;
}

void MapScreen::move(const Press& press, const WorldShape& shape) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 step(float(int(press.key == MenuKey::right) - int(press.key == MenuKey::left)),
                      float(int(press.key == MenuKey::down) - int(press.key == MenuKey::up)));
    points_with_mouse_ =
        (points_with_mouse_ || length_of(io.MouseDelta) > 0) && length_of(step) == 0 && !press.is_from_pad;
    const bool is_dragged = ImGui::IsItemActive() && !ImGui::IsItemActivated();
    centre_ = view().place_at(view().middle + step * (pan_ems * em()) - (is_dragged ? io.MouseDelta : ImVec2()));
    const bool nears =
        press.key == MenuKey::more || press.scancode == SDL_SCANCODE_EQUALS || press.scancode == SDL_SCANCODE_KP_PLUS;
    const bool backs =
        press.key == MenuKey::less || press.scancode == SDL_SCANCODE_MINUS || press.scancode == SDL_SCANCODE_KP_MINUS;
    if (const double notches = io.MouseWheel + float(int(nears) - int(backs)); notches != 0) zoom(notches, shape);
    centre_ = shape.extent().nearest(centre_);
}

// The ground under the cursor stays under it.
void MapScreen::zoom(double notches, const WorldShape& shape) {
    const GroundPos before = view().place_at(cursor());
    const double least_m = least_span_cells * shape.spacing_m;
    span_m_ = std::clamp(span_m_ / std::pow(zoom_per_notch, notches), least_m, std::max(least_m, greatest_span_m));
    const GroundPos after = view().place_at(cursor());
    centre_ = {centre_.x_m + before.x_m - after.x_m, centre_.z_m + before.z_m - after.z_m};
}

void MapScreen::mark(std::vector<Marker>& markers, const Press& press, bool is_clicked) {
    const auto gap_to = [&](const Marker& marker) { return length_of(view().point_of(marker.place) - cursor()); };
    const auto nearest = std::ranges::min_element(markers, {}, gap_to);
    const bool is_on_one = nearest != markers.end() && gap_to(*nearest) < pick_ems * em();
    const bool erases = press.key == MenuKey::erase || press.key == MenuKey::erase_next ||
                        ImGui::IsMouseClicked(ImGuiMouseButton_Right);
    if (is_on_one && erases) {
        markers.erase(nearest);
    } else if ((is_clicked || press.key == MenuKey::accept) && (is_on_one || markers.size() < max_markers)) {
        const GroundPos place = Area::around({}, max_coordinate_m).nearest(view().place_at(cursor()));
        naming_ = is_on_one ? *nearest : Marker{"", place};
        caret_ = std::string::npos;
    }
}

void MapScreen::name(std::vector<Marker>& markers, const Press& press) {
    edit_text(naming_->name, caret_, press, max_marker_name_bytes);
    if (press.key == MenuKey::accept) {
        std::erase_if(markers, [&](const Marker& marker) { return marker.place == naming_->place; });
        markers.push_back({naming_->name.empty() ? unused_name(markers) : naming_->name, naming_->place});
    }
    if (press.key == MenuKey::accept || press.key == MenuKey::back) naming_.reset();
}

void MapScreen::draw(const Session& session, double heading_degrees, const std::vector<Marker>& markers) const {
    const MapView map = view();
    if (picture_.texture()) {
        const Area& area = picture_.area();
        canvas().AddImage(texture_id(*picture_.texture()), map.point_of({area.west_m, area.north_m}),
                          map.point_of({area.east_m, area.south_m}));
    }
    const ImVec2 above(0, -0.5F * em());
    for (const Marker& marker : markers) {
        draw_marker_sign(canvas(), map.point_of(marker.place), 1.2F);
        draw_caption(canvas(), map.point_of(marker.place) + above, marker.name,
                     {Type::small, colours::text, {0.5F, 1}});
    }
    for (const OtherPlayer& other : session.others()) {
        const ImVec2 point = map.point_of(other.feet.ground());
        draw_other_sign(canvas(), point);
        if (session.others().size() <= max_named_others && !other.name.empty())
            draw_caption(canvas(), point + above, other.name, {Type::small, colours::others, {0.5F, 1}});
    }
    draw_player_sign(canvas(), map.point_of(session.player().eye().ground()), heading_degrees);
    if (naming_) {
        const ImVec2 point = map.point_of(naming_->place);
        draw_marker_sign(canvas(), point, 1.2F);
        draw_text_box(canvas(), point + ImVec2(-5, -2.1F) * em(), point + ImVec2(5, -0.6F) * em(), naming_->name,
                      {max_marker_name_bytes, unused_name(markers)}, caret_);
    } else if (!points_with_mouse_) {
        draw_cross(map.middle);
    }
}

void MapScreen::draw_legend(const Session& session, bool uses_pad) const {
    const GroundPos place = view().place_at(cursor());
    const std::optional<Ground> ground = session.tiles().best_ground_at(place);
    draw_caption(canvas(), ImVec2(0.8F, 0.8F) * em(),
                 fmt::format("{}, {}{}  ·  {} away", std::lround(place.x_m), std::lround(place.z_m),
                             ground ? fmt::format("  ·  {} m high", std::lround(ground->height_m)) : "",
                             distance_text(distance_m(place, session.player().eye().ground()))));

    const double bar_m = round_length_m(8 * em() * view().unit_m);
    const ImVec2 end(ImGui::GetIO().DisplaySize.x - 1.3F * em(), 2.2F * em()),
        start = end - ImVec2(float(bar_m / view().unit_m), 0);
    canvas().AddRectFilled(start - ImVec2(0.5F, 1.4F) * em(), end + ImVec2(0.5F, 0.5F) * em(), colours::shade,
                           0.25F * em());
    canvas().AddLine(start, end, colours::text, 0.1F * em());
    draw_text(canvas(), (start + end) * 0.5F - ImVec2(0, 0.25F * em()), distance_text(bar_m),
              {Type::small, colours::text, {0.5F, 1}});

    if (naming_)
        return draw_key_hints(
            canvas(), {{uses_pad ? "A" : "Enter", uses_pad ? "Type" : "Keep"}, {uses_pad ? "B" : "Esc", "Cancel"}});
    std::vector<KeyHint> hints{{uses_pad ? "Stick" : "Drag", "Move"},
                               {uses_pad ? "LB RB" : "Wheel", "Zoom"},
                               {uses_pad ? "A" : "Click", "Mark"},
                               {uses_pad ? "X" : "Right click", "Unmark"}};
    if (session.welcome().may_fly) hints.push_back({uses_pad ? "Y" : "T", "Travel there"});
    hints.push_back({uses_pad ? "B" : "Esc", "Close"});
    draw_key_hints(canvas(), hints);
}

}  // namespace fellwalk
