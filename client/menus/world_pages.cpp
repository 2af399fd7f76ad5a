// The pages that make and open worlds on this computer.
#include <charconv>
#include <random>

#include "client/menus/backstage.hpp"
#include "client/menus/pages.hpp"
#include "client/menus/picture.hpp"
#include "client/profile/saves.hpp"
#include "net/plain_text.hpp"
#include "world/base/hash.hpp"
#include "world/base/user_folders.hpp"
#include "world/sources/preview.hpp"

namespace fellwalk {
namespace {

constexpr int preview_px = 320, create_row = 4;
constexpr size_t max_seed_bytes = 40;
constexpr float preview_share = 0.44F;  // Of the page's width.

std::string random_seed() {
    return std::to_string(std::random_device{}() % 1'000'000);
}

// A number is itself, as it is for the tool. Any other text gives a number too.
uint64_t seed_of(const std::string& text) {
    if (text.empty()) return GeneratorChoice{}.seed;
    uint32_t hashed = 0;
    for (const uint8_t byte : hash_of(Bytes(text.begin(), text.end())).bytes) hashed = hashed << 8 | byte;
    uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? number : hashed;
}

class NewWorldPage : public MenuPage {
public:
    void show(Form& form, MenuContext& context) override {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = form.width(), side = std::round(preview_share * width);
        const std::vector<GeneratorPreset>& presets = generator_presets();
        const std::string usual_name = fmt::format("{} {}", capitalised(presets[preset_].name), seed_of(seed_));
        form.set_width(width - side - 0.7F * em());
        if (form.field("Name", name_, {max_world_name_bytes, usual_name})) form.focus_on(create_row);
        preset_ = stepped(preset_, form.stepper("Land", capitalised(presets[preset_].name)), presets.size());
        if (form.field("Seed", seed_, {max_seed_bytes, "A number or a word"})) form.focus_on(create_row);
        if (form.button("Try another seed")) seed_ = random_seed();
        const bool creates = form.main_button("Create and walk");
        ImGui::Dummy({0, 0.4F * em()});
        form.note(presets[preset_].description + ".");
        ImGui::Dummy({0, std::max(0.0F, corner.y + side - ImGui::GetCursorScreenPos().y)});
        follow_preview();
        draw_preview_at({corner.x + width - side - 0.4F * em(), corner.y}, side);
        if (!creates) return;
        const Result<std::filesystem::path> file = file_for_new_world(name_.empty() ? usual_name : name_);
        if (file) context.trip = {.world = *file, .generator = choice()};
        if (!file) context.complaint = file.error();
    }

    float width_ems() const override { return 38; }

private:
    GeneratorChoice choice() const {
        GeneratorChoice choice = generator_presets()[preset_].choice;
        choice.seed = seed_of(seed_);
        return choice;
    }

    void follow_preview() {
        if (const std::optional<Result<Image>> drawn = worker_.take())
            preview_ = *drawn ? std::optional(make_picture(**drawn)) : std::nullopt;
        const std::pair wanted(preset_, seed_of(seed_));
        if (worker_.is_busy() || std::exchange(previewed_, wanted) == wanted) return;
        worker_.start([chosen = choice()] { return draw_preview(chosen, preview_px); });
    }

    void draw_preview_at(ImVec2 from, float side) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 to = from + ImVec2(side, side);
        list.AddRectFilled(from, to, colours::ink, 0.3F * em());
        if (preview_) {
            list.AddImageRounded(texture_id(*preview_), from, to, {0, 0}, {1, 1},
                                 faded(IM_COL32_WHITE, worker_.is_busy() ? 0.35F : 1), 0.3F * em());
        }
        if (worker_.is_busy()) draw_text(list, (from + to) * 0.5F, "Surveying…", {.anchor = {0.5F, 0.5F}});
    }

    std::string name_, seed_ = random_seed();
    size_t preset_ = 0;
    std::optional<std::pair<size_t, uint64_t>> previewed_;
    std::optional<Texture> preview_;
    Backstage<Result<Image>> worker_;
};

std::string age_text(double age_s) {
    constexpr std::array<std::pair<double, const char*>, 3> units{{{86'400, "day"}, {3'600, "hour"}, {60, "minute"}}};
    for (const auto& [unit_s, name] : units) {
        if (const auto count = int64_t(age_s / unit_s); count > 0)
            return fmt::format("{} {}{} ago", count, name, count > 1 ? "s" : "");
    }
    return "Just now";
}

class SavedWorldsPage : public MenuPage {
public:
    void show(Form& form, MenuContext& context) override {
        if (!has_default_ && form.button("default", "Not yet visited")) context.trip = Trip{};
        for (const SavedWorld& world : worlds_) {
            const bool is_here = context.session != nullptr && world.file == context.world;
            if (!form.button(printable(world.file.stem().string()), is_here ? "You are here" : age_text(world.age_s),
                             is_here))
                continue;
            context.resumes = is_here;
            if (!is_here) context.trip = {.world = world.file};
        }
        ImGui::Dummy({0, 0.4F * em()});
        form.note("Drop a heightmap, an elevation file or a world on this window to walk there.");
        form.note(printable("They are kept in " + saves_folder().string()));
    }

private:
    std::vector<SavedWorld> worlds_ = list_saved_worlds();
    bool has_default_ =
        std::ranges::any_of(worlds_, [](const SavedWorld& world) { return world.file.stem() == "default"; });
};

}  // namespace

std::unique_ptr<MenuPage> new_world_page() {
    return std::make_unique<NewWorldPage>();
}

std::unique_ptr<MenuPage> saved_worlds_page() {
    return std::make_unique<SavedWorldsPage>();
}

}  // namespace fellwalk
