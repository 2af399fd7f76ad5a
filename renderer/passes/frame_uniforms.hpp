// The uniform block of shaders/include/frame.glsl, which every program shares.
#pragma once

#include "renderer/gl/objects.hpp"
#include "renderer/stage.hpp"

namespace fellwalk {

class FrameUniforms {
public:
    // `eye_to_mirror` takes a place, from this frame's eye, to where it showed in the picture that water reflects.
    void set(const Stage& stage, const glm::mat4& eye_to_mirror) const;

private:
    Buffer buffer_;
};

glm::vec3 colour_of(Rgba pixel);

}  // namespace fellwalk
