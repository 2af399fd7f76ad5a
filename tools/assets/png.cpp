#include "tools/assets/png.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fstream>

namespace fellwalk {
namespace {

constexpr int channels = 3;

std::uint8_t encode_srgb(float linear) {
    const float v = std::clamp(linear, 0.0F, 1.0F);
    return std::uint8_t(std::lround(255 * (v <= 0.0031308F ? 12.92F * v : 1.055F * std::pow(v, 1 / 2.4F) - 0.055F)));
}

void write_to_stream(void* stream, void* bytes, int count) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
}

}  // namespace

std::error_code write_png(const std::filesystem::path& path, const Texture& texture) {
    std::vector<std::uint8_t> bytes;
    for_each_cell<texture_size>([&](int x, int y) {
        for (int channel = 0; channel < channels; ++channel) bytes.push_back(encode_srgb(texture(x, y)[channel]));
    });

    // stbi_write_png ignores failed writes, so it would report success on a full disk.
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    if (file && stbi_write_png_to_func(write_to_stream, &file, texture_size, texture_size, channels, bytes.data(), 0)) {
        file.close();
        if (file) return {};
    }
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

}  // namespace fellwalk
