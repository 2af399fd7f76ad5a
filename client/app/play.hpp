// The two ways to run the game without a script.
#pragma once

#include "client/overlays/overlays.hpp"

namespace fellwalk {

struct PlayOptions {
    GameOptions game;
    std::filesystem::path import;  // A file to make the world from first.
    std::vector<std::string> overlays;
    std::filesystem::path preferences;  // Without this file, the defaults apply and nothing is measured or saved.
    std::optional<double> seconds;      // Without it, until the player quits. With it, any failure ends play.
};

struct Played {
    std::unique_ptr<Game> game;  // The last one, if there was any.
    Result<> status;
};

Played play(const PlayOptions& options);

// Waits until the view is complete, and draws its final picture.
Result<Image> draw_complete_view(Game& game, Overlays& overlays, double timeout_s);

Result<> save_picture(const Image& picture, const std::filesystem::path& file);

}  // namespace fellwalk
