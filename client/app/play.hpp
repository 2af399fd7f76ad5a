// The two ways to run the game without a script.
#pragma once

#include "client/overlays/overlays.hpp"

namespace fellwalk {

struct PlayOptions {
    std::optional<double> seconds;  // Without it, until the player quits.
    bool starts_flying = false;
};

Result<> play(Game& game, Overlays& overlays, const PlayOptions& options);

// Waits until the view is complete, and draws its final picture.
Result<Image> draw_complete_view(Game& game, Overlays& overlays, double timeout_s);

Result<> save_picture(const Image& picture, const std::filesystem::path& file);

}  // namespace fellwalk
