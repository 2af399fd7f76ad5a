// What the player has chosen in the menu, and the file that keeps it.
#pragma once

#include <filesystem>

#include "client/app/graphics_settings.hpp"
#include "client/input/bindings.hpp"
#include "net/address.hpp"

namespace fellwalk {

constexpr size_t max_recent_servers = 6;

enum class AntiAliasing { automatic, off, x2, x4, x8 };
constexpr std::array<const char*, 5> anti_aliasing_names{"auto", "off", "2x", "4x", "8x"};

struct Preferences {
    std::string name;                // If it is empty, the server chooses.
    std::optional<Quality> quality;  // Nothing until it has been measured.
    double view_distance_km = 0;     // At 0, it follows the quality.
    AntiAliasing anti_aliasing = AntiAliasing::automatic;
    double field_of_view = 60, render_scale = 1, ui_scale = 1;
    double frame_cap = 0;  // At 0, there is none.
    bool fullscreen = false, vsync = true, minimap = true, third_person = false;
    double mouse_speed = 1;
    bool invert_mouse = false;
    Bindings keys;
    std::vector<std::string> recent_servers;  // Newest first.

    void remember(const Address& server);

    // What differs from the quality's own settings, by the names of list_settings.
    std::vector<std::pair<std::string, double>> graphics() const;

    bool operator==(const Preferences&) const = default;
};

struct NumberPreference {
    const char* name;
    double Preferences::*member;
    double least, greatest, step;
};

namespace numbers {
constexpr NumberPreference view_distance_km{"view_distance_km", &Preferences::view_distance_km, 0, 100, 2};
constexpr NumberPreference field_of_view{"field_of_view", &Preferences::field_of_view, 30, 110, 5};
constexpr NumberPreference render_scale{"render_scale", &Preferences::render_scale, 0.25, 2, 0.05};
constexpr NumberPreference ui_scale{"ui_scale", &Preferences::ui_scale, 0.5, 2, 0.1};
constexpr NumberPreference frame_cap{"frame_cap", &Preferences::frame_cap, 0, 360, 10};
constexpr NumberPreference mouse_speed{"mouse_speed", &Preferences::mouse_speed, 0.1, 5, 0.1};
}  // namespace numbers

std::filesystem::path preferences_file();

// A missing file, or a missing key, gives the default.
Result<Preferences> read_preferences(const std::filesystem::path& file);

// It fails, and leaves the file alone, if that is damaged.
Result<> write_preferences(const std::filesystem::path& file, const Preferences& preferences);

// The preferences of one run. The command line's name and quality stand over the file's, and are not saved.
class Profile {
public:
    // With no file, it starts from the defaults and keeps nothing.
    Profile(std::filesystem::path file, const std::string& name, std::optional<Quality> quality);

    // Why the file could not be read. The defaults then apply, and nothing is saved in this run.
    const std::optional<Error>& damage() const { return damage_; }

    // Does nothing unless something has changed.
    Result<> save();

    Preferences preferences;

private:
    std::filesystem::path file_;
    Preferences in_file_, last_seen_;
    std::optional<Error> damage_;
};

}  // namespace fellwalk
