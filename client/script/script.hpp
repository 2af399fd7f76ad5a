// A fly-through, as read from its TOML file. docs/qa.md is the reference.
#pragma once

#include "client/app/game.hpp"
#include "client/script/camera_path.hpp"
#include "client/script/detectors.hpp"

namespace fellwalk {

struct FlyStep {
    std::vector<PathPoint> points;  // Their heights are above the ground if `above_ground`.
    bool above_ground = true;
};

struct WalkStep {
    double seconds = 0;
    std::optional<double> heading_degrees, pitch_degrees;
    double forward = 1, right = 0, turn_degrees = 0;
    bool run = false, jump = false;
};

struct TeleportStep {
    GroundPos place;
    std::optional<double> eye_m;  // The camera hangs there. Without it, the player stands on the ground.
    std::optional<double> heading_degrees, pitch_degrees;
};

struct WaitStep {
    std::optional<double> seconds;  // Without it, until the view is complete.
};

struct SetStep {
    std::optional<Quality> quality;
    std::vector<std::pair<std::string, double>> settings;
    std::optional<std::vector<std::string>> overlays;
    std::optional<LinkConditions> link;
};

struct EditStep {
    Command command;
};

struct ScreenshotStep {
    std::string name;
    double tolerance_percent = 0.1;  // Of the pixels, which may differ visibly from the golden image.
};

struct AssertStep {
    std::string metric;
    std::optional<double> least, greatest;
};

struct Step {
    int line = 0;
    double timeout_s = 60;  // For each wait within the step.
    std::variant<FlyStep, WalkStep, TeleportStep, WaitStep, SetStep, EditStep, ScreenshotStep, AssertStep> action;
};

enum class ScriptMode { picture, timing };

struct ScriptWorld {
    std::optional<Address> server;
    std::filesystem::path file;  // With neither, a fresh world is generated from `seed`.
    int64_t seed = 1;
    std::optional<int64_t> revision;
};

struct Script {
    std::filesystem::path file;
    std::string name;
    ScriptMode mode = ScriptMode::picture;
    double frames_per_second = 15;  // In picture mode.
    std::optional<Size> size;
    Quality quality = Quality::low;
    ScriptWorld world;
    std::optional<LinkConditions> link;
    std::vector<Detector> detectors;
    std::vector<Step> steps;

    template <class Kind>
    bool has_step(const std::function<bool(const Kind&)>& matches) const {
        return std::ranges::any_of(steps, [&](const Step& step) {
            const Kind* kind = std::get_if<Kind>(&step.action);
            return kind != nullptr && matches(*kind);
        });
    }
};

// A mistake is reported with the file, the line and the nearest valid name.
Result<Script> read_script(const std::filesystem::path& file);

}  // namespace fellwalk
