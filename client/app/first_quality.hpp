// Chooses a quality for a player who never has.
#pragma once

#include "client/app/game.hpp"

namespace fellwalk {

// Times a few frames of the view at `low`, which takes a fraction of a second, and leaves the chosen quality set. The
// game must be ready.
Quality measure_quality(Game& game);

}  // namespace fellwalk
