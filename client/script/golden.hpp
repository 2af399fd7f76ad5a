// Saves a screenshot, and judges it against its golden image.
#pragma once

#include "client/script/report.hpp"
#include "client/script/script.hpp"

namespace fellwalk {

struct GoldenOptions {
    std::filesystem::path folder;
    bool update = false;  // Accept each screenshot as the new golden image.
};

// Adds a shot and a check to the report. Fails only if a file cannot be read or written.
Result<> judge_screenshot(const ScreenshotStep& step, const Image& picture, const GoldenOptions& golden,
                          const std::filesystem::path& out, Report& report);

}  // namespace fellwalk
