// The world's container: a cuboid whose floor the land rests on, under a half-sphere of sky.
#pragma once

#include "renderer/gl/program.hpp"
#include "renderer/passes/pictures.hpp"
#include "renderer/stage.hpp"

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
    void draw(const Stage& stage, const Pictures& pictures) const;

private:
    explicit ContainerPass(Variants variants);

    Variants variants_;
    MipmappedPicture clouds_;
    Sampler tiling_ = make_sampler(GL_LINEAR, GL_REPEAT);
    TriangleMesh cuboid_{{3}}, dome_{{3}};
};

}  // namespace fellwalk
