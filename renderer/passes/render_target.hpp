// Where a frame is drawn, when that is not straight into the window; and the copy of it that water reflects.
#pragma once

#include <optional>

#include "renderer/frame.hpp"
#include "renderer/gl/objects.hpp"

namespace fellwalk {

class RenderTarget {
public:
    // Binds what to draw into. `scaled` is the camera at the render scale.
    void begin(const Camera& scaled, int samples, bool is_scaled);
    // The picture so far, at half its size, for water to reflect. That costs far less than drawing the land again.
    const Texture& mirror();
    // Leaves the picture in the framebuffer that was bound before, but not its depth.
    void finish(const Camera& camera) const;

private:
    using Renderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;

    // The framebuffer that holds the picture so far, with one sample a pixel.
    GLuint resolve() const;

    GLint window_ = 0;
    bool is_in_use_ = false;
    glm::ivec3 size_and_samples_{0};
    Framebuffer drawn_, resolved_;
    Renderbuffer colour_, depth_, resolved_colour_;

    glm::ivec2 size_{0}, mirror_size_{0};
    Texture mirror_;
    Framebuffer mirror_target_;
};

}  // namespace fellwalk
