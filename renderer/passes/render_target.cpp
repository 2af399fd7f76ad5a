#include "renderer/passes/render_target.hpp"

#include <glm/gtc/matrix_transform.hpp>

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
    if (!is_in_use_) return;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &window_);
    const glm::ivec3 wanted(scaled.width_px, scaled.height_px, samples);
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
        attach(drawn_, GL_DEPTH_ATTACHMENT, depth_, GL_DEPTH_COMPONENT24, samples);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
}

void RenderTarget::finish(const Camera& camera) const {
    if (!is_in_use_) return;
    // Samples can be resolved only between buffers of one size and format.
    const bool has_samples = size_and_samples_.z > 1;
    if (has_samples) blit(drawn_.id(), size_and_samples_, resolved_.id(), size_and_samples_);
    blit((has_samples ? resolved_ : drawn_).id(), size_and_samples_, window_, {camera.width_px, camera.height_px});
    glBindFramebuffer(GL_FRAMEBUFFER, window_);
}

void Mirror::capture(const Camera& camera) {
    const KeptFramebuffer window;
    const glm::ivec2 whole(camera.width_px, camera.height_px), size = (whole + 1) / 2;
    if (std::exchange(size_, size) != size) {
        upload_image(0, texture_, Image(SampleRect::of_size(size.x, size.y)));
        draw_into(target_, texture_);
    }
    blit(window.id(), whole, target_.id(), size);
    camera_ = camera;
}

glm::mat4 Mirror::from_eye(WorldPos eye) const {
    if (!camera_) return {glm::vec4(0), glm::vec4(0), glm::vec4(0), {0, 2, 0, 1}};
    return glm::translate(camera_->eye_to_clip(), camera_->offset_of(eye));
}

}  // namespace fellwalk
