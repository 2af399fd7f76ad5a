#include "client/profile/preferences.hpp"

#include <SDL_keyboard.h>

#include "client/profile/toml_file.hpp"
#include "net/plain_text.hpp"
#include "world/base/text.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {
namespace {

constexpr std::array all_numbers{numbers::view_distance_km, numbers::field_of_view, numbers::render_scale,
                                 numbers::ui_scale,         numbers::frame_cap,     numbers::mouse_speed};

struct FlagPreference {
    const char* name;
    bool Preferences::*member;
};

constexpr std::array<FlagPreference, 5> all_flags{{{"fullscreen", &Preferences::fullscreen},
                                                   {"vsync", &Preferences::vsync},
                                                   {"minimap", &Preferences::minimap},
                                                   {"third_person", &Preferences::third_person},
                                                   {"invert_mouse", &Preferences::invert_mouse}}};

std::optional<size_t> read_choice(TableReader& table, const std::string& key, std::span<const char* const> names) {
    return table.choice(key, std::vector<std::string>(names.begin(), names.end()));
}

Result<SDL_Scancode> parse_key(const std::string& name) {
    if (lower_case(name) == "enter") return SDL_SCANCODE_RETURN;
    if (lower_case(name) == "shift") return SDL_SCANCODE_LSHIFT;
    const SDL_Scancode key = SDL_GetScancodeFromName(name.c_str());
    if (key == SDL_SCANCODE_UNKNOWN) return fail(R"(must name a key, such as "Q", "Space" or "Left Ctrl")");
    return key;
}

void read_keys(TableReader& table, Bindings& keys) {
    std::vector<SDL_Scancode> given;
    for (const ActionInfo& info : all_actions) {
        const std::optional<SDL_Scancode> key = table.parsed(info.name, parse_key);
        if (!key) continue;
        if (std::ranges::count(given, *key) > 0)
            table.complain(info.name, fmt::format("{} already has an action", SDL_GetScancodeName(*key)));
        if (const Result<> bound = keys.bind(info.action, *key); !bound)
            table.complain(info.name, bound.error().message);
        given.push_back(*key);
    }
}

void read_top(TableReader& table, Preferences& chosen) {
    chosen.name =
        table.parsed("name", [](const std::string& name) { return name.empty() ? name : check_player_name(name); })
            .value_or("");
    if (const std::optional<size_t> quality = read_choice(table, "quality", quality_names))
        chosen.quality = Quality(*quality);
    chosen.anti_aliasing = AntiAliasing(read_choice(table, "anti_aliasing", anti_aliasing_names).value_or(0));
    for (const NumberPreference& number : all_numbers)
        chosen.*number.member =
            table.number(number.name, number.least, number.greatest).value_or(chosen.*number.member);
    for (const FlagPreference& flag : all_flags)
        chosen.*flag.member = table.flag(flag.name).value_or(chosen.*flag.member);
    table.table("keys", [&](TableReader& keys) { read_keys(keys, chosen.keys); });
    table.tables("recent_server", [&](TableReader& server) {
        const std::optional<Address> address = server.parsed("address", Address::parse);
        if (address && chosen.recent_servers.size() < max_recent_servers)
            chosen.recent_servers.push_back(address->text());
    });
}

std::string text_of(const Preferences& chosen) {
    std::string text = "# Fellwalk's settings. The game writes this file anew whenever one of them changes.\n";
    text += fmt::format("name = {}\n", toml_string(check_player_name(chosen.name).value_or("")));
    if (chosen.quality) text += fmt::format("quality = \"{}\"\n", quality_names[size_t(*chosen.quality)]);
    text += fmt::format("anti_aliasing = \"{}\"\n", anti_aliasing_names[size_t(chosen.anti_aliasing)]);
    for (const NumberPreference& number : all_numbers)
        text += fmt::format("{} = {:g}\n", number.name, chosen.*number.member);
    for (const FlagPreference& flag : all_flags) text += fmt::format("{} = {}\n", flag.name, chosen.*flag.member);
    text += "\n# By their place, with the names that they have on a US keyboard.\n[keys]\n";
    for (const ActionInfo& info : all_actions)
        text += fmt::format("{} = {}\n", info.name, toml_string(SDL_GetScancodeName(chosen.keys.key_of(info.action))));
    for (const std::string& server : chosen.recent_servers)
        text += fmt::format("\n[[recent_server]]\naddress = {}\n", toml_string(server));
    return text;
}

}  // namespace

void Preferences::remember(const Address& server) {
    std::erase(recent_servers, server.text());
    recent_servers.insert(recent_servers.begin(), server.text());
    recent_servers.resize(std::min(recent_servers.size(), max_recent_servers));
}

std::vector<std::pair<std::string, double>> Preferences::graphics() const {
    std::vector<std::pair<std::string, double>> values{{"fov_degrees", field_of_view}, {"render_scale", render_scale}};
    if (view_distance_km > 0) {
        values.emplace_back("view_distance_m", 1e3 * view_distance_km);
        // Haze hides the end of the land, so it keeps its proportion.
        const GraphicsSettings usual = GraphicsSettings::of(quality.value_or(Quality::low));
        values.emplace_back("haze_m", 1e3 * view_distance_km * usual.haze_m / usual.render.detail.view_distance_m);
    }
    if (anti_aliasing != AntiAliasing::automatic) values.emplace_back("samples", 1 << (int(anti_aliasing) - 1));
    return values;
}

std::filesystem::path preferences_file() {
    return config_folder() / "settings.toml";
}

Result<Preferences> read_preferences(const std::filesystem::path& file) {
    Preferences chosen;
    return read_toml_file(file, [&](TableReader& table) { read_top(table, chosen); }).map([&] { return chosen; });
}

Result<> write_preferences(const std::filesystem::path& file, const Preferences& preferences) {
    Preferences old;
    return replace_toml_file(file, text_of(preferences), [&](TableReader& table) { read_top(table, old); });
}

Profile::Profile(std::filesystem::path file, const std::string& name, std::optional<Quality> quality)
    : file_(std::move(file)) {
    const Result<Preferences> read = file_.empty() ? Preferences{} : read_preferences(file_);
    if (!read) damage_ = read.error();
    preferences = in_file_ = read.value_or(Preferences{});
    if (!name.empty()) preferences.name = name;
    if (quality) preferences.quality = quality;
    last_seen_ = preferences;
}

Result<> Profile::save() {
    if (file_.empty() || damage_ || preferences == last_seen_) return {};
    Preferences next = preferences;
    if (next.name == last_seen_.name) next.name = in_file_.name;
    if (next.quality == last_seen_.quality) next.quality = in_file_.quality;
    last_seen_ = preferences;
    return write_preferences(file_, in_file_ = next);
}

}  // namespace fellwalk
