#include "server/crowd.hpp"

#include "net/messages.hpp"
#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double sort_interval_s = 0.25;
constexpr size_t looks_per_grid = 10;
constexpr float every_snapshot_within_m = 20, least_share = 0.25F;

// So that a figure at the edge does not come and go.
constexpr float enters_at_share = 0.95F, displaces_at_share = 0.7F;

}  // namespace

Crowd::Seat Crowd::add(PlayerId id) {
    if (free_.empty()) {
        free_.push_back(Seat(places_.size()));
        places_.emplace_back();
        watchers_.emplace_back();
    }
    const Seat seat = free_.back();
    free_.pop_back();
    watchers_[seat] = {.id = id, .cursors = {seat, seat}};
    return seat;
}

void Crowd::remove(Seat seat) {
    places_[seat] = {};
    free_.push_back(seat);
}

void Crowd::move(Seat seat, const Figure& figure) {
    places_[seat] = {watchers_[seat].id, figure};
}

TileKey Crowd::Cells::cell_at(const WorldPos& place) const {
    return {0, int(std::floor(place.x_m / side_m)), int(std::floor(place.z_m / side_m))};
}

void Crowd::sort_into_cells() {
    for (Cells& grid : grids_) {
        std::erase_if(grid.seats, [](const auto& entry) { return entry.second.empty(); });
        for (auto& [cell, seats] : grid.seats) seats.clear();
        for (Seat seat = 0; seat < places_.size(); ++seat) {
            if (places_[seat].id != 0) grid.seats[grid.cell_at(places_[seat].figure.feet)].push_back(seat);
        }
    }
}

float Crowd::distance_between(Seat first, Seat second) const {
    const WorldPos &a = places_[first].figure.feet, &b = places_[second].figure.feet;
    return std::sqrt(float(squared(a.x_m - b.x_m) + squared(a.y_m - b.y_m) + squared(a.z_m - b.z_m)));
}

void Crowd::look_around(Seat seat, size_t grid) {
    const Cells& cells = grids_[grid];
    const TileKey centre = cells.cell_at(places_[seat].figure.feet);
    std::array<std::span<const Seat>, 9> around;
    size_t count = 0;
    for (int index = 0; index < 9; ++index) {
        const auto cell = cells.seats.find({0, centre.x + index % 3 - 1, centre.z + index / 3 - 1});
        if (cell != cells.seats.end()) count += (around[index] = cell->second).size();
    }
    std::vector<Watched>& watched = watchers_[seat].watched;
    const auto find_furthest = [&] { return std::ranges::max_element(watched, {}, &Watched::distance_m); };
    auto furthest = find_furthest();
    for (size_t look = 0; look < std::min(count, looks_per_grid); ++look) {
        size_t cell = 0, index = watchers_[seat].cursors[grid]++ % count;
        while (index >= around[cell].size()) index -= around[cell++].size();
        const Seat other = around[cell][index];
        const Watched candidate{other, places_[other].id, distance_between(seat, other), 1};
        const bool is_full = watched.size() == max_watched;
        const float reach_m = is_full ? displaces_at_share * furthest->distance_m : enters_at_share * float(sight_m);
        if (other == seat || candidate.id == 0 || candidate.distance_m >= reach_m ||
            std::ranges::count(watched, candidate.id, &Watched::id) > 0)
            continue;
        (is_full ? *furthest : watched.emplace_back()) = candidate;
        furthest = find_furthest();
    }
}

std::vector<Sighting> Crowd::sight(Seat seat, double time_s, size_t budget_bytes) {
    if (time_s - sorted_s_ >= sort_interval_s) {
        sorted_s_ = time_s;
        sort_into_cells();
    }
    std::vector<Watched>& watched = watchers_[seat].watched;
    for (Watched& other : watched) {
        other.distance_m = distance_between(seat, other.seat);
        other.turn +=
            std::max(least_share, every_snapshot_within_m / std::max(other.distance_m, every_snapshot_within_m));
    }
    std::erase_if(watched, [&](const Watched& other) {
        return places_[other.seat].id != other.id || other.distance_m > sight_m;
    });
    for (size_t grid = 0; grid < grids_.size(); ++grid) look_around(seat, grid);

    // Of those that have waited equally, the nearer goes first.
    std::ranges::sort(watched, std::greater{}, [](const Watched& other) {
        return other.turn - std::min(other.distance_m / every_snapshot_within_m, 1.0F);
    });
    const CoarsePos own = CoarsePos::of(places_[seat].figure.feet);
    std::vector<Sighting> sightings;
    sightings.reserve(std::min(watched.size(), max_sightings));
    for (Watched& other : watched) {
        if (other.turn < 1) continue;
        const Figure& figure = places_[other.seat].figure;
        const CoarsePos at = CoarsePos::of(figure.feet);
        const auto age_ms = uint8_t(std::clamp(1e3 * (time_s - figure.time_s), 0.0, double{Sighting::max_age_ms}));
        const Sighting sighting{
            other.id, {at.x - own.x, at.y - own.y, at.z - own.z}, figure.facing, figure.gait, age_ms};
        const size_t bytes = encoded_bytes(sighting);
        if (bytes > budget_bytes || sightings.size() == max_sightings) break;
        budget_bytes -= bytes;
        sightings.push_back(sighting);
        other.turn = 0;
    }
    return sightings;
}

}  // namespace fellwalk
