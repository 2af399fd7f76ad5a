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

// Replaces the texture's image, and leaves it bound to `unit`.
void upload_image(int unit, const Texture& texture, const Image& image);

// The colour of the bound framebuffer, top row first and opaque.
Image read_picture(int width_px, int height_px);

// Its depth buffer, in the same order: from 0 at the near plane to 1 where nothing was drawn.
Grid<float> read_depth(int width_px, int height_px);

// Indexed triangles whose vertices are a few floats each.
class TriangleMesh {
public:
    // `attribute_sizes` gives the floats in each attribute, by location.
    explicit TriangleMesh(std::initializer_list<int> attribute_sizes);

    template <class Vertex>
    void upload(const std::vector<Vertex>& vertices, const std::vector<uint16_t>& indices) {
        upload(std::as_bytes(std::span(vertices)), indices);
    }

    void draw() const;
    int triangle_count() const { return index_count_ / 3; }

private:
    void upload(std::span<const std::byte> vertices, std::span<const uint16_t> indices);

    VertexArray layout_;
    Buffer vertices_, indices_;
    GLsizei index_count_ = 0;
};

}  // namespace fellwalk
