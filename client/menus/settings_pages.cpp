// The pages that change the player's preferences.
#include "client/menus/pages.hpp"
#include "client/profile/preferences.hpp"
#include "net/plain_text.hpp"

namespace fellwalk {
namespace {

std::string percent(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

class SettingsPage : public MenuPage {
public:
    void show(Form& form, MenuContext& context) override {
        Preferences& chosen = context.preferences;
        const auto slide = [&](const char* label, const NumberPreference& number, const std::string& shown) {
            form.slider(label, chosen.*number.member, {number.least, number.greatest, number.step}, shown);
        };
        const auto quality = size_t(chosen.quality.value_or(Quality::low));
        if (const int step = form.stepper("Quality", capitalised(quality_names[quality])); step != 0)
            chosen.quality = Quality(stepped(quality, step, quality_names.size()));
        slide("View distance", numbers::view_distance_km,
              chosen.view_distance_km > 0 ? fmt::format("{:g} km", chosen.view_distance_km) : "Auto");
        const auto smoothing = size_t(chosen.anti_aliasing);
        chosen.anti_aliasing =
            AntiAliasing(stepped(smoothing, form.stepper("Anti-aliasing", capitalised(anti_aliasing_names[smoothing])),
                                 anti_aliasing_names.size()));
        slide("Render scale", numbers::render_scale, percent(chosen.render_scale));
        slide("Field of view", numbers::field_of_view, fmt::format("{:g}°", chosen.field_of_view));

        form.section("Window");
        form.toggle("Fullscreen", chosen.fullscreen);
        form.toggle("Vsync", chosen.vsync);
        slide("Frame cap", numbers::frame_cap, chosen.frame_cap > 0 ? fmt::format("{:g}", chosen.frame_cap) : "None");
        // A slider would move under the pointer as it was dragged.
        const double scale =
            chosen.ui_scale + numbers::ui_scale.step * form.stepper("UI scale", percent(chosen.ui_scale));
        chosen.ui_scale = std::clamp(scale, numbers::ui_scale.least, numbers::ui_scale.greatest);
        form.toggle("Minimap", chosen.minimap);

        form.section("You");
        slide("Mouse speed", numbers::mouse_speed, percent(chosen.mouse_speed));
        form.toggle("Invert mouse", chosen.invert_mouse);
        form.toggle("Third person", chosen.third_person);
        form.field("Name", chosen.name, {max_player_name_bytes, "Used when you next join"});
    }
};

class KeysPage : public MenuPage {
public:
    void show(Form& form, MenuContext& context) override {
        Bindings& keys = context.preferences.keys;
        form.note("Choose an action, and press its new key.");
        for (const ActionInfo& info : all_actions) {
            const bool awaits = awaited_ == info.action;
            if (form.button(info.label, awaits ? "Press a key, or Esc" : keys.label_of(info.action), awaits))
                awaited_ = info.action;
        }
        if (form.main_button("Restore the usual keys")) keys = {};
    }

    bool takes_any_key() const override { return awaited_.has_value(); }

    void take_key(const Press& press, MenuContext& context) override {
        if (press.key != MenuKey::back && !press.is_from_pad) {
            const Result<> bound = context.preferences.keys.bind(*awaited_, press.scancode);
            if (!bound) context.complaint = bound.error();
        }
        awaited_.reset();
    }

    float width_ems() const override { return 21; }

private:
    std::optional<Action> awaited_;
};

}  // namespace

std::unique_ptr<MenuPage> settings_page() {
    return std::make_unique<SettingsPage>();
}

std::unique_ptr<MenuPage> keys_page() {
    return std::make_unique<KeysPage>();
}

}  // namespace fellwalk
