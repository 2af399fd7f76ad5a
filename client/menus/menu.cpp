#include "client/menus/menu.hpp"

#include <utility>

#include "net/plain_text.hpp"

namespace fellwalk {
namespace {

constexpr float list_ems = 12.5F, margin_ems = 1, notice_ems = 24;
constexpr ImGuiWindowFlags fixed =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;

struct Entry {
    const char* title;
    std::unique_ptr<MenuPage> (*make)();
};

constexpr std::array<Entry, 7> entries{{{"New world", new_world_page},
                                        {"Saved worlds", saved_worlds_page},
                                        {"Join a server", join_page},
                                        {"Open to friends", friends_page},
                                        {"Players", players_page},
                                        {"Settings", settings_page},
                                        {"Keys", keys_page}}};
constexpr size_t join_entry = 2, players_entry = 4;

// The list and the cards start lower in a window with room to spare.
float top_margin() {
    return std::round(std::clamp((ImGui::GetIO().DisplaySize.y - 22 * em()) / 5, 0.5F * em(), 2.2F * em()));
}

// Two fells, in outline.
void draw_emblem(ImDrawList& list, ImVec2 foot) {
    for (const ImVec2 point : {ImVec2(0, 0), {1.15F, -1.45F}, {1.85F, -0.55F}, {2.3F, -1}, {3.2F, 0}})
        list.PathLineTo(foot + point * em());
    list.PathStroke(colours::accent, 0, 0.13F * em());
}

// As tall as its rows, up to the window's height.
void show_card(const std::string& name, float width_ems, const std::function<void(float width)>& rows) {
    const ImVec2 window = ImGui::GetIO().DisplaySize, corner(std::round((list_ems + margin_ems) * em()), top_margin());
    const float width = std::max(em(), std::min(width_ems * em(), window.x - corner.x - margin_ems * em()));
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(em(), window.y - corner.y - 0.5F * em())});
    if (ImGui::Begin(("card/" + name).c_str(), nullptr, fixed | ImGuiWindowFlags_AlwaysAutoResize))
        rows(ImGui::GetContentRegionAvail().x);
    ImGui::End();
}

}  // namespace

void draw_title(ImDrawList& list) {
    const ImVec2 middle = ImGui::GetIO().DisplaySize * 0.5F;
    draw_emblem(list, middle - ImVec2(1.6F, 1.2F) * em());
    draw_text(list, middle, "Fellwalk", {Type::title, colours::text, {0.5F, 0.5F}});
}

void Menu::open() {
    turn_to("", nullptr);
    list_.focus_on(0);
}

void Menu::open_players() {
    turn_to(entries[players_entry].title, players_page());
    list_.focus_on(1 + int(players_entry));
}

void Menu::ask_password(const Address& server) {
    turn_to(entries[join_entry].title, password_page(server));
    list_.focus_on(1 + int(join_entry));
}

void Menu::complain(const Error& error) {
    complaint_ = as_sentence(printable(error.message));
}

void Menu::turn_to(std::string_view title, std::unique_ptr<MenuPage> page) {
    title_ = title;
    page_ = std::move(page);
    complaint_.clear();
    form_ = {};
    form_.focus_on(0);
}

void Menu::go_back(MenuContext& context) {
    context.resumes = !page_ && context.session != nullptr;
    if (page_ && !page_->step_back()) turn_to("", nullptr);
}

void Menu::show(Press press, MenuContext& context, const std::optional<TripStatus>& trip, const std::string& place) {
    if (takes_any_key() && press.key != MenuKey::none) {
        complaint_.clear();
        page_->take_key(std::exchange(press, {}), context);
    }
    if (!trip && press.key == MenuKey::back) go_back(context);
    // A press that opens a page is not also that page's.
    const bool is_on_page = page_ != nullptr;
    show_list(press, context, trip.has_value(), place);
    if (trip) {
        show_trip(press, context, *trip);
    } else if (page_) {
        show_page(is_on_page ? press : Press{}, context);
    } else if (!complaint_.empty()) {
        show_card("complaint", notice_ems, [&](float width) {
            form_.set_width(width);
            form_.note(complaint_, colours::warning, Type::body);
        });
    }
    if (context.trip) complaint_.clear();
    if (context.complaint) complain(*context.complaint);
}

void Menu::show_list(const Press& press, MenuContext& context, bool is_travelling, const std::string& place) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({std::round(list_ems * em()), ImGui::GetIO().DisplaySize.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colours::panel);
    ImGui::Begin("menu", nullptr, fixed | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    list_.begin(press, !page_ && !is_travelling, ImGui::GetContentRegionAvail().x);
    ImGui::SetCursorPosY(top_margin() + 1.5F * em());
    draw_emblem(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos() + ImVec2(0.8F, 0.15F) * em());
    list_.note("Fellwalk", colours::text, Type::title);
    ImGui::Dummy({0, top_margin() / 2});
    if (list_.button("Resume")) context.resumes = context.session != nullptr;
    for (const Entry& entry : entries) {
        if (!list_.button(entry.title, {}, title_ == entry.title)) continue;
        context.cancels_trip = true;
        turn_to(entry.title, entry.make());
    }
    context.quits = list_.button("Quit");
    const float height = size_of(place, Type::small, list_.width() - 1.4F * em()).y + 1.4F * em();
    if (const float top = ImGui::GetWindowHeight() - height; top > ImGui::GetCursorPosY()) {
        ImGui::SetCursorPosY(top);
        list_.note(place);
    }
    list_.end();
    ImGui::End();
}

void Menu::show_trip(const Press& press, MenuContext& context, const TripStatus& trip) {
    show_card("trip", notice_ems, [&](float width) {
        trip_form_.begin(press, true, width);
        trip_form_.note(printable(trip.doing), colours::text, Type::body);
        if (trip.progress) {
            draw_progress(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos() + ImVec2(0.7F, 0.4F) * em(),
                          width - 1.4F * em(), *trip.progress);
            ImGui::Dummy({0, em()});
        }
        context.cancels_trip |= trip_form_.main_button("Cancel");
        trip_form_.end();
    });
    context.cancels_trip |= press.key == MenuKey::back;
}

void Menu::show_page(const Press& press, MenuContext& context) {
    show_card(title_, page_->width_ems(), [&](float width) {
        form_.begin(press, true, width);
        form_.heading(title_);
        if (!complaint_.empty()) form_.note(complaint_, colours::warning);
        page_->show(form_, context);
        ImGui::Dummy({0, 0.4F * em()});
        form_.end();
    });
}

}  // namespace fellwalk
