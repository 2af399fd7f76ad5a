// The land around a place at one level, judged as somewhere to stand and to look from.
#pragma once

#include "world/sources/source.hpp"

namespace fellwalk {

struct SamplePos {
    int x, z;
};

constexpr int compass_points = 16;  // Clockwise from north.

// What lines of sight have met. Each amount is the angle that it fills.
struct Sight {
    double eye_m = 0;
    double horizon = -0.2;
    double far_land = 0;  // The further, the more it counts.
    double water = 0, forest = 0, snow = 0;
    bool wets_feet = false;  // The first steps that way lead into water.
};

// Of the three lines of sight that fill a screen. It is best with water, forest and snow all in it.
double worth_of_view(const Sight& left, const Sight& middle, const Sight& right);

class Survey {
public:
    Survey(const Source& source, int level, GroundPos centre, int reach);

    // The `count` samples within `reach` of the middle with the highest score, and no two side by side. Among equals,
    // the nearest.
    std::vector<SamplePos> best(size_t count, int reach, const std::function<double(SamplePos)>& score) const;

    GroundPos place(SamplePos sample) const { return {sample.x * cell_m_, sample.z * cell_m_}; }
    Sight standing_at(SamplePos at) const;

    // Zero on dry, gentle, open ground.
    double discomfort(SamplePos at) const;

    // At level 0: how much objects crowd the spot, and stand in the way toward a compass point.
    double clutter(SamplePos at, int point) const;

    // Carries the sight on to the edge of the survey.
    Sight look(SamplePos from, int point, Sight sight) const;

private:
    enum class Kind : uint8_t { open, water, forest, snow };

    struct Spot {
        float height_m;  // Of the ground, or of the water on it.
        Kind kind;
    };

    double cell_m_;
    SampleRect middle_;
    Grid<Spot> spots_;
    std::vector<std::pair<SamplePos, bool>> objects_;  // With whether each is a tree.
};

}  // namespace fellwalk
