// The uniforms of shaders/include/sky.glsl, which the sky and the haze over the land share.
#pragma once

#include "renderer/frame.hpp"
#include "renderer/gl/program.hpp"

namespace fellwalk {

inline void set_sky_uniforms(const Program& program, const Frame& frame) {
    program.set("to_sun", frame.lighting.to_sun);
    program.set("zenith_colour", frame.sky.zenith);
    program.set("horizon_colour", frame.sky.horizon);
    program.set("below_colour", frame.sky.below);
}

}  // namespace fellwalk
