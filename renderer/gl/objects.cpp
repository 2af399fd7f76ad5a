#include "renderer/gl/objects.hpp"

#include <numeric>

namespace fellwalk {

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

void upload_image(int unit, const Texture& texture, const Image& image) {
    bind_texture(unit, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.rect().width(), image.rect().depth(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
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

TriangleMesh::TriangleMesh(std::initializer_list<int> attribute_sizes) {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
    const auto stride = GLsizei(sizeof(float) * std::accumulate(attribute_sizes.begin(), attribute_sizes.end(), 0));
    GLuint location = 0;
    size_t offset = 0;
    for (const int size : attribute_sizes) {
        glEnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets into a buffer as pointers.
        glVertexAttribPointer(location++, size, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
        offset += size * sizeof(float);
    }
}

void TriangleMesh::upload(std::span<const std::byte> vertices, std::span<const uint16_t> indices) {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.id());
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(vertices.size_bytes()), vertices.data(), GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(indices.size_bytes()), indices.data(), GL_STATIC_DRAW);
    index_count_ = GLsizei(indices.size());
}

void TriangleMesh::draw() const {
    glBindVertexArray(layout_.id());
    glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_SHORT, nullptr);
}

}  // namespace fellwalk
