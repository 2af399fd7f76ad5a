// The pages of the menu. Each is made anew when it is opened.
#pragma once

#include <memory>

#include "client/menus/form.hpp"
#include "client/menus/trip.hpp"

namespace fellwalk {

struct Preferences;
class Session;

constexpr size_t max_password_bytes = 128;

// What the menu is told in each frame, and what it asks for in return.
struct MenuContext {
    Preferences& preferences;
    Session* session = nullptr;   // Null unless the player is in a world.
    std::filesystem::path world;  // If that world is a file here.
    std::vector<Address> invitations;

    std::optional<Trip> trip;
    std::optional<Error> complaint;
    bool resumes = false, quits = false, cancels_trip = false;
};

class MenuPage {
public:
    MenuPage() = default;
    MenuPage(const MenuPage&) = delete;
    MenuPage& operator=(const MenuPage&) = delete;
    virtual ~MenuPage() = default;

    virtual void show(Form& form, MenuContext& context) = 0;

    // A page with a step of its own to undo returns true, and stays open.
    virtual bool step_back() { return false; }

    // While this holds, the next press goes to `take_key`, with no meaning read into it.
    virtual bool takes_any_key() const { return false; }
    virtual void take_key(const Press& /*press*/, MenuContext& /*context*/) {}

    virtual float width_ems() const { return 26; }
};

std::unique_ptr<MenuPage> new_world_page();
std::unique_ptr<MenuPage> saved_worlds_page();
std::unique_ptr<MenuPage> join_page();
std::unique_ptr<MenuPage> password_page(const Address& server);
std::unique_ptr<MenuPage> friends_page();
std::unique_ptr<MenuPage> players_page();
std::unique_ptr<MenuPage> settings_page();
std::unique_ptr<MenuPage> keys_page();

// The next or the previous of `count` choices, going round.
inline size_t stepped(size_t index, int step, size_t count) {
    return (index + count + size_t(step)) % count;
}

}  // namespace fellwalk
