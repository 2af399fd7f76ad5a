// The pages about other people: joining them, inviting them, and who is here.
#include <SDL_clipboard.h>

#include "client/menus/pages.hpp"
#include "client/profile/preferences.hpp"
#include "client/session/session.hpp"
#include "client/session/venue.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_address_bytes = 260, max_port_bytes = 5;

class JoinPage : public MenuPage {
public:
    void show(Form& form, MenuContext& context) override {
        bool joins = form.field("Address", address_, {max_address_bytes, "host, or host:port"});
        joins |= form.field("Your name", context.preferences.name, {max_player_name_bytes, "The server chooses"});
        joins |= form.main_button("Join");
        if (!context.preferences.recent_servers.empty()) form.section("Recent");
        for (const std::string& server : context.preferences.recent_servers) {
            if (!form.button(printable(server))) continue;
            address_ = server;
            joins = true;
        }
        if (!joins) return;
        std::erase(address_, ' ');  // Pasting brings them.
        const Result<Address> server =
            address_.empty() ? fail("type the address that the host gave you") : Address::parse(address_);
        if (server) context.trip = {.server = *server};
        if (!server) context.complaint = server.error();
    }

private:
    std::string address_;
};

class PasswordPage : public MenuPage {
public:
    explicit PasswordPage(Address server) : server_(std::move(server)) {}

    void show(Form& form, MenuContext& context) override {
        form.note(printable(server_.text()) + " asks for a password.");
        const bool is_entered = form.field("Password", password_, {.max_bytes = max_password_bytes, .is_secret = true});
        if (form.main_button("Join") || is_entered) context.trip = {.server = server_, .password = password_};
    }

private:
    Address server_;
    std::string password_;
};

class FriendsPage : public MenuPage {
public:
    void show(Form& form, MenuContext& context) override {
        if (context.session == nullptr || context.world.empty()) {
            form.note("Open one of your own worlds first. Then friends can join you in it.");
        } else if (context.invitations.empty()) {
            show_closed(form, context);
        } else {
            show_open(form, context);
        }
    }

private:
    void show_closed(Form& form, MenuContext& context) {
        form.note("Friends can walk and talk in this world. Only its editors can fly or change it.");
        form.field("Password", password_, {max_password_bytes, "None", true});
        is_local_ ^= form.stepper("Reachable from", is_local_ ? "This computer" : "The network") != 0;
        form.field("Port (UDP)", port_, {max_port_bytes});
        if (!form.main_button("Open this world")) return;
        const Result<Address> host =
            Address::parse(fmt::format("{}:{}", is_local_ ? Address{}.host : every_interface, port_));
        if (host) context.trip = {.world = context.world, .host = *host, .password = password_};
        if (!host) context.complaint = Error{"the port must be a number up to 65535"};
    }

    void show_open(Form& form, MenuContext& context) {
        form.note("This world is open. Friends choose Join a server, and type:");
        for (const Address& address : context.invitations) {
            const std::string text = address.text();
            if (form.button(text, text == copied_ ? "Copied" : "Copy", true) && SDL_SetClipboardText(text.c_str()) == 0)
                copied_ = text;
        }
        form.note("From beyond your own network, they need your router to forward that UDP port.");
        if (form.main_button("Close to friends")) context.trip = {.world = context.world};
    }

    std::string password_, port_ = std::to_string(default_port), copied_;
    bool is_local_ = false;
};

std::string detail_of(const ListedPlayer& player, const Session& session) {
    const auto seen = std::ranges::find(session.others(), player.id, &OtherPlayer::id);
    const std::string where = player.id == session.welcome().id ? "You"
                              : seen == session.others().end()
                                  ? "Far away"
                                  : distance_text(distance_m(seen->feet.ground(), session.player().eye().ground()));
    return player.is_editor ? "Editor  ·  " + where : where;
}

class PlayersPage : public MenuPage {
public:
    void show(Form& form, MenuContext& context) override {
        if (context.session == nullptr) return form.note("You are not in a world.");
        Session& session = *context.session;
        const std::vector<ListedPlayer>& players = session.players();
        if (const auto chosen = std::ranges::find(players, chosen_, &ListedPlayer::id); chosen != players.end())
            return show_choices(form, session, *chosen);
        chosen_ = 0;
        const bool may_remove = session.welcome().may_edit;
        form.note(players.size() <= 1 ? "Only you are here."
                                      : fmt::format("{} are here.{}", players.size(),
                                                    may_remove ? " Choose one to kick or ban them." : ""));
        for (const ListedPlayer& player : players) {
            const bool is_self = player.id == session.welcome().id;
            const bool shows = ImGui::IsRectVisible({em(), 2 * em()});  // There may be thousands.
            if (form.button(player.name, shows ? detail_of(player, session) : "", is_self) && may_remove && !is_self) {
                chosen_ = player.id;
                form.focus_on(0);
            }
        }
    }

    bool step_back() override { return std::exchange(chosen_, 0) != 0; }

private:
    void show_choices(Form& form, Session& session, const ListedPlayer& player) {
        form.note(player.name, colours::others, Type::body);
        const bool stays = form.button("Let them stay");
        const bool kicks = form.button("Kick", "They can come back"), bans = form.button("Ban", "They cannot");
        if (kicks || bans) session.submit(Kick{player.name, bans});
        if (!stays && !kicks && !bans) return;
        chosen_ = 0;
        form.focus_on(0);
    }

    PlayerId chosen_ = 0;
};

}  // namespace

std::unique_ptr<MenuPage> join_page() {
    return std::make_unique<JoinPage>();
}

std::unique_ptr<MenuPage> password_page(const Address& server) {
    return std::make_unique<PasswordPage>(server);
}

std::unique_ptr<MenuPage> friends_page() {
    return std::make_unique<FriendsPage>();
}

std::unique_ptr<MenuPage> players_page() {
    return std::make_unique<PlayersPage>();
}

}  // namespace fellwalk
