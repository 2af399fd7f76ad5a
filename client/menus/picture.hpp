// An image as a texture that ImGui can draw.
#pragma once

#include <imgui.h>

#include "renderer/gl/objects.hpp"

namespace fellwalk {

inline ImTextureID texture_id(const Texture& texture) {
    return ImTextureID(uintptr_t{texture.id()});  // NOLINT(performance-no-int-to-ptr): ImGui's own convention.
}

inline Texture make_picture(const Image& image) {
    Texture texture;
    upload_image(0, texture, image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

}  // namespace fellwalk
