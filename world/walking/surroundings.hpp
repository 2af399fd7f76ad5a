// What one step on foot can meet: the ground, the water, and the objects within its reach.
#pragma once

#include "world/walk.hpp"

namespace fellwalk {

// Nothing on foot is faster, so a stride is shorter than the thinnest obstacle is wide.
constexpr double max_foot_m_per_s = 12;

class Surroundings {
public:
    // Nothing unless every tile within reach is held. Ask it only about places within two strides.
    static std::optional<Surroundings> of(GroundPos place, const TilePyramid& tiles, const Outdoors& outdoors);

    const WorldShape& shape() const { return tiles_->shape(); }
    Ground ground(GroundPos place) const;

    // Also where it lies under a bank. Far below everything where there is no water.
    double water_level_m(GroundPos place) const;

    // What feet at this height would come down on: the ground, or the top of an object that is low enough to step on.
    double floor_m(GroundPos place, double feet_m) const;

    // Pushes `to` out of the objects that are too high to step on, so that a walker slides round them. One that holds
    // `from` is no obstacle, which lets out anyone who was put inside it. Nothing if there is no room.
    std::optional<GroundPos> clear_of_objects(GroundPos from, GroundPos to, double feet_m) const;

private:
    // An object's collider, widened by the walker's body. It has no bottom, so none passes under it on a slope.
    struct Obstacle {
        GroundPos centre;
        double radius_m, top_m;

        bool holds(GroundPos place) const;
    };

    Surroundings(const TilePyramid& tiles, const Outdoors& outdoors) : tiles_(&tiles), outdoors_(&outdoors) {}

    void add_obstacles(const Tile& tile, const Area& area);

    const TilePyramid* tiles_;
    const Outdoors* outdoors_;
    std::vector<Obstacle> obstacles_;
};

}  // namespace fellwalk
