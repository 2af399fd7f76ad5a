#include "renderer/passes/render_target.hpp"

#include <algorithm>
#include <utility>

namespace fellwalk {
namespace {

void blit(GLuint from, glm::ivec2 from_size, GLuint to, glm::ivec2 to_size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, from_size.x, from_size.y, 0, 0, to_size.x, to_size.y, GL_COLOR_BUFFER_BIT,
                      from_size == to_size ? GL_NEAREST : GL_LINEAR);
}

}  // namespace

void RenderTarget::begin(const Camera& scaled, int samples, bool is_scaled) {
    is_in_use_ = samples > 1 || is_scaled;
    size_ = {scaled.width_px, scaled.height_px};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &window_);
    if (!is_in_use_) return;
    const glm::ivec3 wanted(size_, samples);
    if (std::exchange(size_and_samples_, wanted) != wanted) {
        GLint max_samples = 0;
        glGetIntegerv(GL_MAX_SAMPLES, &max_samples);
        const auto attach = [&](const Framebuffer& to, GLenum point, const Renderbuffer& buffer, GLenum format,
                                int count) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, count > 1 ? std::min(count, max_samples) : 0, format,
                                             wanted.x, wanted.y);
            glBindFramebuffer(GL_FRAMEBUFFER, to.id());
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.id());
        };
        attach(resolved_, GL_COLOR_ATTACHMENT0, resolved_colour_, GL_RGBA8, 1);
        attach(drawn_, GL_COLOR_ATTACHMENT0, colour_, GL_RGBA8, samples);
        attach(drawn_, GL_DEPTH_STENCIL_ATTACHMENT, depth_, GL_DEPTH24_STENCIL8, samples);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
}

GLuint RenderTarget::resolve() const {
    if (!is_in_use_) return window_;
    if (size_and_samples_.z == 1) return drawn_.id();
    // Samples can be resolved only between buffers of one size and format.
    blit(drawn_.id(), size_, resolved_.id(), size_);
    return resolved_.id();
}

const Texture& RenderTarget::mirror() {
    const KeptFramebuffer kept;
    const glm::ivec2 half = (size_ + 1) / 2;
    if (std::exchange(mirror_size_, half) != half) {
        upload_image(1, mirror_, Image(SampleRect::of_size(half.x, half.y)));
        draw_into(mirror_target_, mirror_);
    }
    blit(resolve(), size_, mirror_target_.id(), half);
    return mirror_;
}

void RenderTarget::finish(const Camera& camera) const {
    if (!is_in_use_) return;
    blit(resolve(), size_, window_, {camera.width_px, camera.height_px});
    glBindFramebuffer(GL_FRAMEBUFFER, window_);
}

}  // namespace fellwalk
