// The colour of the air in every direction, in a small texture. The sky, the haze and the water all read it, and so
// always match.
#pragma once

#include <filesystem>
#include <optional>

#include "renderer/gl/program.hpp"
#include "renderer/passes/pictures.hpp"
#include "renderer/stage.hpp"

namespace fellwalk {

// Every program that includes air.glsl finds the map on its first unit.
constexpr int air_unit = 0;

class AirMap {
public:
    static Result<AirMap> create(const std::filesystem::path& shader_folder);

    // Works only when the hour or the panorama has changed. Leaves another framebuffer and viewport in force.
    void update(const Stage& stage, const Pictures& pictures);
    void forget() { hour_.reset(); }
    void bind() const;

private:
    explicit AirMap(Variants variants);

    Variants variants_;
    VertexArray no_vertices_;
    Texture texture_;
    Framebuffer target_;
    Sampler clamped_ = make_sampler(GL_LINEAR, GL_CLAMP_TO_EDGE),
            tiling_ = make_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
    std::optional<double> hour_;
};

}  // namespace fellwalk
