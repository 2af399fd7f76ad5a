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
    // Leaves the picture in the framebuffer that was bound before, but not its depth.
    void finish(const Camera& camera) const;

private:
    using Renderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;

    GLint window_ = 0;
    bool is_in_use_ = false;
    glm::ivec3 size_and_samples_{0};
    Framebuffer drawn_, resolved_;
    Renderbuffer colour_, depth_, resolved_colour_;
};

// Water looks up its reflections in the frame before, which costs far less than drawing the land a second time.
class Mirror {
public:
    Mirror() { upload_image(0, texture_, Image(SampleRect::of_size(3, 3))); }

    // From the bound framebuffer.
    void capture(const Camera& camera);
    void forget() { camera_.reset(); }

    // With no picture, it puts every place off the top, where the sky shows.
    glm::mat4 from_eye(WorldPos eye) const;
    const Texture& texture() const { return texture_; }

private:
    Texture texture_;
    Framebuffer target_;
    glm::ivec2 size_{0};
    std::optional<Camera> camera_;
};

}  // namespace fellwalk
