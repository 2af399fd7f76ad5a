#include "renderer/gl/objects.hpp"

#include <numeric>

namespace fellwalk {
namespace {

// OpenGL takes offsets into a buffer as pointers.
const void* as_offset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

Sampler make_sampler(GLint minify, GLint wrap, int anisotropy) {
    Sampler sampler;
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MIN_FILTER, minify);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MAG_FILTER, minify == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_T, wrap);
    if (anisotropy > 1 && GLAD_GL_EXT_texture_filter_anisotropic != 0) {
        glSamplerParameteri(sampler.id(), GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    }
    return sampler;
}

void bind_texture(int unit, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.id());
}

void bind_texture(int unit, const Texture& texture, const Sampler& sampler) {
    bind_texture(unit, texture);
    glBindSampler(unit, sampler.id());
}

void upload_floats(int unit, const Texture& texture, const SampleRect& size, GLenum format, const void* values) {
    bind_texture(unit, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RED ? GL_R32F : GL_RGBA32F, size.width(), size.depth(), 0, format,
                 GL_FLOAT, values);
}

void draw_into(const Framebuffer& target, const Texture& texture) {
    glBindFramebuffer(GL_FRAMEBUFFER, target.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.id(), 0);
}

void upload_image(int unit, const Texture& texture, const Image& image, int mip) {
    bind_texture(unit, texture);
    glTexImage2D(GL_TEXTURE_2D, mip, GL_RGBA8, image.rect().width(), image.rect().depth(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.values().data());
}

Image read_picture(int width_px, int height_px) {
    Image upside_down(SampleRect::of_size(width_px, height_px));
    glReadPixels(0, 0, width_px, height_px, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.values().data());
    return Image::from(upside_down.rect(), [&](int column, int row) {
        const Rgba pixel = upside_down(column, height_px - 1 - row);
        return Rgba{pixel[0], pixel[1], pixel[2], 255};
    });
}

Grid<float> read_depth(int width_px, int height_px) {
    Grid<float> upside_down(SampleRect::of_size(width_px, height_px));
    glReadPixels(0, 0, width_px, height_px, GL_DEPTH_COMPONENT, GL_FLOAT, upside_down.values().data());
    return Grid<float>::from(upside_down.rect(),
                             [&](int column, int row) { return upside_down(column, height_px - 1 - row); });
}

TriangleMesh::TriangleMesh(const std::vector<int>& vertex_sizes, const std::vector<int>& instance_sizes) {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
    GLuint location = 0;
    const auto lay_out = [&](const Buffer& buffer, const std::vector<int>& sizes, GLuint divisor) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
        const auto stride = GLsizei(sizeof(float) * std::accumulate(sizes.begin(), sizes.end(), 0));
        size_t offset = 0;
        for (const int size : sizes) {
            glEnableVertexAttribArray(location);
            glVertexAttribDivisor(location, divisor);
            glVertexAttribPointer(location++, size, GL_FLOAT, GL_FALSE, stride, as_offset(offset));
            offset += size * sizeof(float);
        }
    };
    lay_out(vertices_, vertex_sizes, 0);
    lay_out(instances_, instance_sizes, 1);
}

void TriangleMesh::upload(std::span<const std::byte> vertices, std::span<const std::byte> indices) const {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.id());
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(vertices.size()), vertices.data(), GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(indices.size()), indices.data(), GL_STATIC_DRAW);
}

void TriangleMesh::draw(int triangles, int skipped) const {
    glBindVertexArray(layout_.id());
    if (index_type_ == GL_NONE) return glDrawArrays(GL_TRIANGLES, 3 * skipped, 3 * triangles);
    glDrawElements(GL_TRIANGLES, 3 * triangles, index_type_,
                   as_offset(3 * size_t(skipped) * (index_type_ == GL_UNSIGNED_SHORT ? 2 : 4)));
}

void TriangleMesh::draw_instances(std::span<const std::byte> instances, size_t count) const {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, instances_.id());
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(instances.size()), instances.data(), GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, 3 * triangle_count_, index_type_, nullptr, GLsizei(count));
}

}  // namespace fellwalk
