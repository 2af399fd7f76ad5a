// Carries out a trip a little in each frame, while the world that the player is in goes on. If it fails, they have
// lost nothing.
#pragma once

#include "client/app/game.hpp"
#include "client/menus/backstage.hpp"
#include "client/menus/trip.hpp"
#include "client/profile/importer.hpp"

namespace fellwalk {

class Travel {
public:
    // The trip replaces the options' venue, but for the name and the link.
    Travel(Trip trip, GameOptions options);

    // Null until the server has let the player in. The game is then ready for Game::show_on.
    Result<std::unique_ptr<Game>> poll();

    TripStatus status() const;

    // After a failure.
    Refusal refusal() const { return game_ ? game_->session().refusal() : Refusal::none; }

    const GameOptions& options() const { return options_; }

private:
    void open_venue();

    Trip trip_;
    GameOptions options_;
    std::optional<Importer> importer_;
    Backstage<Result<Venue>> opening_;
    std::unique_ptr<Game> game_;
};

// With no window: it waits, and prints its progress and the tool's report. Returns the new world.
Result<std::filesystem::path> import_now(const std::filesystem::path& file);

}  // namespace fellwalk
