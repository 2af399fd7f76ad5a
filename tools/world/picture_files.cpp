#include "tools/world/picture_files.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>

#include <memory>

#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr size_t tga_header_bytes = 18;

bool begins_with(ByteSpan file, std::string_view signature) {
    return file.size() >= signature.size() && std::memcmp(file.data(), signature.data(), signature.size()) == 0;
}

// TGA has no signature. It opens with whether it has a palette, and one of six kinds of image.
bool is_tga(ByteSpan file) {
    return file.size() >= tga_header_bytes && file[1] <= 1 && (file[2] & ~0b1011) == 0 && (file[2] & 0b11) != 0;
}

// stb_image makes up the pixels that a TGA lacks, and reports success.
bool tga_is_whole(ByteSpan file, size_t pixel_count) {
    const auto bytes_of = [](size_t bits) { return (bits + 7) / 8; };
    const size_t palette_bytes = file[1] == 0 ? 0 : (file[5] + size_t{256} * file[6]) * bytes_of(file[7]);
    const size_t pixel_bytes = bytes_of(file[16]);
    size_t end = tga_header_bytes + file[0] + palette_bytes;
    const bool run_length_coded = (file[2] & 0b1000) != 0;
    if (!run_length_coded) return end + pixel_count * pixel_bytes <= file.size();

    for (size_t pixels = 0; pixels < pixel_count;) {
        if (end >= file.size()) return false;
        const size_t run = file[end] % 128U + 1;
        end += 1 + (file[end] >= 128 ? 1 : run) * pixel_bytes;
        pixels += run;
    }
    return end <= file.size();
}

}  // namespace

Result<Image> decode_picture(ByteSpan file) {
    // stb_image ignores a PNG's checksums, and inflates without limit.
    if (begins_with(file, "\x89PNG")) return decode_png(file, max_picture_side);
    const bool tga = is_tga(file);
    if (!tga && !begins_with(file, "\xff\xd8")) return fail("not a PNG, JPEG or TGA picture");

    const std::string_view format = tga ? "TGA" : "JPEG";
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(file.data(), int(file.size()), &width, &height, nullptr) == 0) {
        return fail("not a readable {} (its header is damaged or unsupported)", format);
    }
    if (std::max(width, height) > max_picture_side) {
        return fail("is {} x {} pixels, and the limit is {} a side", width, height, max_picture_side);
    }
    const SampleRect size = SampleRect::of_size(width, height);
    if (tga && !tga_is_whole(file, size.count())) return fail("not a readable TGA (it is cut short)");

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(file.data(), int(file.size()), &width, &height, nullptr, STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels) return fail("not a readable {} (it is damaged or cut short)", format);
    Image image(size);
    std::memcpy(image.values().data(), pixels.get(), image.values().size_bytes());
    return image;
}

Result<Image> read_picture(const std::filesystem::path& path) {
    const Result<Bytes> file = read_file(path, max_picture_file_bytes);
    if (!file) return fail(file);
    Result<Image> image = decode_picture(*file);
    if (!image) return image.error().within(path.string());
    return image;
}

Image resized(const Image& image, const SampleRect& size, Pixels pixels, Edges edges) {
    if (image.rect() == size) return image;
    constexpr int channels = 4;
    constexpr int alpha_channel = 3;
    Image result(size);
    // Calling the colours premultiplied stops A from weighting them.
    stbir_resize_uint8_generic(image.values().front().data(), image.rect().width(), image.rect().depth(), 0,
                               result.values().front().data(), size.width(), size.depth(), 0, channels, alpha_channel,
                               STBIR_FLAG_ALPHA_PREMULTIPLIED,
                               edges == Edges::wrap ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP, STBIR_FILTER_DEFAULT,
                               pixels == Pixels::srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr);
    return result;
}

SampleRect size_within(const SampleRect& size, int max_side) {
    const int longest = std::max(size.width(), size.depth());
    if (longest <= max_side) return size;
    const auto shrunk = [&](int side) { return std::max((side * max_side + longest / 2) / longest, 1); };
    return SampleRect::of_size(shrunk(size.width()), shrunk(size.depth()));
}

}  // namespace fellwalk
