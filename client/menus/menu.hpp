// What Escape opens: a list at the side, and one page beside it.
#pragma once

#include "client/menus/pages.hpp"

namespace fellwalk {

// In the middle of an empty window.
void draw_title(ImDrawList& list);

class Menu {
public:
    // Each opens the menu afresh.
    void open();
    void open_players();
    void ask_password(const Address& server);

    // Until the player turns to another page.
    void complain(const Error& error);

    // During a trip, only its status shows. `place` says where the player is.
    void show(Press press, MenuContext& context, const std::optional<TripStatus>& trip, const std::string& place);

    bool is_typing() const { return page_ && form_.is_typing(); }
    bool takes_any_key() const { return page_ && page_->takes_any_key(); }

private:
    void turn_to(std::string_view title, std::unique_ptr<MenuPage> page);
    void go_back(MenuContext& context);
    void show_list(const Press& press, MenuContext& context, bool is_travelling, const std::string& place);
    void show_trip(const Press& press, MenuContext& context, const TripStatus& trip);
    void show_page(const Press& press, MenuContext& context);

    Form list_, form_, trip_form_;
    std::string title_, complaint_;
    std::unique_ptr<MenuPage> page_;
};

}  // namespace fellwalk
