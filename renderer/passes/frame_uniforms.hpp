// The uniform block of shaders/include/frame.glsl, which every program shares.
#pragma once

#include "renderer/gl/objects.hpp"
#include "renderer/stage.hpp"

namespace fellwalk {

class FrameUniforms {
public:
    void set(const Stage& stage) const;

private:
    Buffer buffer_;
};

glm::vec3 colour_of(Rgba pixel);

}  // namespace fellwalk
