// Which tiles a viewer needs, all round, and in what order.
#pragma once

#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

// A server refuses tiles further than this from the player, so no plan asks for them.
constexpr double max_view_distance_m = 100'000;
constexpr double max_reach_tiles = 10;

// How fine the land must be, for the streamer that fetches tiles and the renderer that draws them.
struct Detail {
    double view_distance_m = 16'000;
    double focal_px = 623.5;   // Pixels that one metre covers at one metre: 720 rows over 60 degrees.
    double sample_px = 1.5;    // A level is needed where its samples would lie further apart than this,
    double stop_error_px = 4;  // or where stopping short of it could move some point by more than this.
    // Above 1, a level with these cells is needed, given the error of stopping short of it.
    double need(double cell_m, double stop_error_m, double distance_m, double at_focal_px) const {
        return at_focal_px / distance_m * std::max(cell_m / sample_px, stop_error_m / stop_error_px);
    }

    bool operator==(const Detail&) const = default;
};

struct Viewer {
    WorldPos eye;
    GroundPos velocity;  // Metres a second.

    bool operator==(const Viewer&) const = default;
};

struct WantedTile {
    TileKey key;
    double urgency;       // Never above its parent's.
    bool needed_to_play;  // It is underfoot, or the skyline could be more than 8 pixels off without it.
};

// Most urgent first, held tiles included. The plan grows as tiles arrive, since a tile tells whether its children
// are needed.
std::vector<WantedTile> plan_view(const TilePyramid& tiles, const Viewer& viewer, const Detail& detail);

// The level-0 tiles on the viewer's course, and all that its next step could need, whichever way that goes.
std::vector<TileKey> tiles_on_course(const WorldShape& shape, const Viewer& viewer);

// Whether a player there could need the tile.
bool is_plausible(const WorldShape& shape, TileKey key, GroundPos player);

}  // namespace fellwalk
