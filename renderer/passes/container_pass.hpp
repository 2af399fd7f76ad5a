// The world's container: a cuboid whose floor the land rests on, under a half-sphere of sky.
#pragma once

#include "renderer/frame.hpp"
#include "renderer/gl/objects.hpp"
#include "renderer/gl/program.hpp"

namespace fellwalk {

// A finite world's container stands at its edges, and an endless world's moves with the viewer. Its rim is level
// with the eye, so every line of sight below the horizon ends on a wall or the floor, and never on sky.
Box container_around(const WorldShape& shape, WorldPos eye, double view_distance_m);

double container_floor_m(const WorldShape& shape);

class ContainerPass {
public:
    static constexpr int draw_calls = 2;

    static Result<ContainerPass> create(const std::filesystem::path& shader_folder);

    // Fills the pixels that the land left empty.
    void draw(const Box& container, const Frame& frame) const;

private:
    explicit ContainerPass(Program program);

    Program program_;
    TriangleMesh cuboid_{3}, dome_{3};
};

}  // namespace fellwalk
