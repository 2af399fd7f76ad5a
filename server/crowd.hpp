// Who sees whom. Each player watches the nearest few dozen, and looks at only a few more in each snapshot, so a
// snapshot costs the same however many stand on one spot.
#pragma once

#include <unordered_map>

#include "net/company.hpp"

namespace fellwalk {

constexpr double sight_m = 400;

// What others see of a player.
struct Figure {
    WorldPos feet;
    double time_s = 0;  // When they stood there.
    uint8_t facing = 0;
    Gait gait = Gait::walking;
};

class Crowd {
public:
    static constexpr size_t max_watched = 48;

    using Seat = uint32_t;  // Another player may take it after this one leaves.

    // Nobody sees them until they are first moved.
    Seat add(PlayerId id);
    void remove(Seat seat);
    void move(Seat seat, const Figure& figure);

    // For this player's next snapshot: those whose turn it is, in at most `budget_bytes`.
    std::vector<Sighting> sight(Seat seat, double time_s, size_t budget_bytes);

private:
    struct Place {
        PlayerId id = 0;  // 0 while nobody is to be seen here.
        Figure figure;
    };

    struct Watched {
        Seat seat;
        PlayerId id;
        float distance_m;
        float turn;  // It grows faster for the near, and at 1 they are due.
    };

    struct Watcher {
        PlayerId id = 0;
        std::vector<Watched> watched;
        std::array<size_t, 2> cursors{};  // How far they have looked through each grid's neighbourhood.
    };

    struct Cells {
        double side_m;
        std::unordered_map<TileKey, std::vector<Seat>> seats;

        TileKey cell_at(const WorldPos& place) const;
    };

    void sort_into_cells();
    void look_around(Seat seat, size_t grid);
    float distance_between(Seat first, Seat second) const;

    std::vector<Place> places_;  // Apart from the watchers, so that looking at many touches little memory.
    std::vector<Watcher> watchers_;
    std::vector<Seat> free_;

    // The fine grid finds close neighbours quickly, even where the coarse one holds thousands.
    std::array<Cells, 2> grids_{{{sight_m / 16}, {sight_m}}};
    double sorted_s_ = -1e9;
};

}  // namespace fellwalk
