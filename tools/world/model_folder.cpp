#include "tools/world/model_folder.hpp"

#include "tools/world/picture_files.hpp"
#include "world/base/files.hpp"

namespace fellwalk {

Result<Bytes> ModelFolder::read(std::string name) {
    std::ranges::replace(name, '\\', '/');
    std::ranges::replace_if(
        name, [](uint8_t c) { return c < ' '; }, '?');  // Errors print it.
    const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
    const bool leaves =
        path.is_absolute() || path.generic_string().starts_with("../") || name.find(":/") != std::string::npos;
    Result<Bytes> file = read_file(folder_ / (leaves ? path.filename() : path), bytes_left_);
    if (!file && leaves) return fail("{}: is outside the model's folder; copy it in beside the model", name);
    if (!file) return file;
    if (file->empty()) return fail("{}: is empty", name);
    bytes_left_ -= file->size();
    return file;
}

Result<Image> decode_model_texture(ByteSpan file) {
    return decode_picture(file).map([](const Image& image) {
        const SampleRect size = size_within(image.rect(), imported_texture_side);
        return size == image.rect() ? image : resized(image, size, Pixels::srgb, Edges::wrap);
    });
}

}  // namespace fellwalk
