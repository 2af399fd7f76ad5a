// Small worlds made in code.
#pragma once

#include "world/edit/edits.hpp"
#include "world/sources/generators.hpp"
#include "world/tiles/view_plan.hpp"

namespace fellwalk {

using HeightAt = std::function<double(double x_m, double z_m)>;
using WeightsAt = std::function<Rgba(double x_m, double z_m)>;

// Whole metres and sixteenths are exact in it.
constexpr WorldShape endless_shape{1, {-1'024, 1.0 / 16}};

constexpr WorldShape finite_shape(double side_m) {
    return {endless_shape.spacing_m, endless_shape.range, GroundPos{side_m, side_m}};
}

class FormulaSource final : public Source {
public:
    FormulaSource(
        const WorldShape& shape, HeightAt height, WeightsAt weights = [](double, double) { return Rgba{255}; })
        : shape_(shape), height_(std::move(height)), weights_(std::move(weights)) {}

    const WorldShape& shape() const override { return shape_; }
    Heights heights(int level, const SampleRect& rect) const override;
    Landscape landscape(int level, const SampleRect& rect) const override;

private:
    WorldShape shape_;
    HeightAt height_;
    WeightsAt weights_;
};

// Every tile of a finite world.
TilePyramid whole_pyramid(const Source& source);

// The tiles that a client at `eye` would fetch: only those needed to play, or all of them.
void fetch_view(TilePyramid& tiles, const Source& source, WorldPos eye, const Detail& detail = {},
                bool only_to_play = false);

struct Edited {
    std::vector<TileKey> changed;
    int64_t samples_clamped;
};

// As one step, on tiles that are all held.
Result<Edited> edit_pyramid(TilePyramid& tiles, const std::vector<Edit>& edits);

double height_at(const TilePyramid& tiles, double x_m, double z_m);

// Of a player who has just arrived.
WorldPos eye_at_spawn(const Source& source);

// Neighbours agree on their edges, and each level is every second sample of the one below.
bool is_consistent(const TilePyramid& tiles);

}  // namespace fellwalk
