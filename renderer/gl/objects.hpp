// OpenGL objects, each with one owner. Only the thread with the context may touch them.
#pragma once

#include <glad/gl.h>

#include <utility>

#include "world/base/png.hpp"

namespace fellwalk {

template <auto& Generate, auto& Delete>
class GlObject {
public:
    GlObject() { Generate(1, &id_); }
    GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~GlObject() {
        if (id_ != 0) Delete(1, &id_);
    }

    GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

using Buffer = GlObject<glGenBuffers, glDeleteBuffers>;
using Framebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using Sampler = GlObject<glGenSamplers, glDeleteSamplers>;
using Texture = GlObject<glGenTextures, glDeleteTextures>;
using VertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

Sampler make_sampler(GLint minify, GLint wrap, int anisotropy = 1);

void bind_texture(int unit, const Texture& texture);
void bind_texture(int unit, const Texture& texture, const Sampler& sampler);

// Replaces the texture's image, and leaves it bound to `unit`.
void upload_image(int unit, const Texture& texture, const Image& image, int mip = 0);
// The same with one float a texel for GL_RED, or four for GL_RGBA.
void upload_floats(int unit, const Texture& texture, const SampleRect& size, GLenum format, const void* values);

// Makes the texture the framebuffer's picture, and leaves the framebuffer bound.
void draw_into(const Framebuffer& target, const Texture& texture);

// Binds again, when it ends, the framebuffer that was bound when it began.
class KeptFramebuffer {
public:
    KeptFramebuffer() { glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &id_); }
    KeptFramebuffer(const KeptFramebuffer&) = delete;
    KeptFramebuffer& operator=(const KeptFramebuffer&) = delete;
    ~KeptFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, id_); }

private:
    GLint id_ = 0;
};

// The colour of the bound framebuffer, top row first and opaque.
Image read_picture(int width_px, int height_px);

// Its depth buffer, in the same order: from 0 at the near plane to 1 where nothing was drawn.
Grid<float> read_depth(int width_px, int height_px);

// Triangles whose vertices are a few floats each.
class TriangleMesh {
public:
    // The floats in each attribute, by location: first a vertex's, and then an instance's.
    explicit TriangleMesh(const std::vector<int>& vertex_sizes, const std::vector<int>& instance_sizes = {});

    // With no indices, each three vertices are a triangle.
    template <class Vertex, class Index = uint16_t>
    void upload(const std::vector<Vertex>& vertices, const std::vector<Index>& indices = {}) {
        upload(std::as_bytes(std::span(vertices)), std::as_bytes(std::span(indices)));
        index_type_ = indices.empty() ? GL_NONE : sizeof(Index) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
        triangle_count_ = int(indices.empty() ? vertices.size() : indices.size()) / 3;
    }

    void draw() const { draw(triangle_count_); }
    void draw(int triangles, int skipped = 0) const;

    template <class Instance>
    void draw_instances(const std::vector<Instance>& instances) const {
        draw_instances(std::as_bytes(std::span(instances)), instances.size());
    }

    int triangle_count() const { return triangle_count_; }

private:
    void upload(std::span<const std::byte> vertices, std::span<const std::byte> indices) const;
    void draw_instances(std::span<const std::byte> instances, size_t count) const;

    VertexArray layout_;
    Buffer vertices_, indices_, instances_;
    GLenum index_type_ = GL_NONE;
    int triangle_count_ = 0;
};

}  // namespace fellwalk
