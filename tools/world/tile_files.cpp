#include "tools/world/tile_files.hpp"

#include <regex>

#include "world/base/files.hpp"
#include "world/base/text.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_file_bytes = 32 << 20;

Result<TileFile> parse_name(const fs::path& folder, const fs::path& path) {
    static const std::regex form(R"((?:height|splat(\d{1,2}))/(\d{1,2})/(-?\d{1,7})_(-?\d{1,7})\.png)");
    const std::string name = lower_case(path.lexically_relative(folder).generic_string());
    std::smatch parts;
    if (!std::regex_match(name, parts, form))
        return fail("{}: a tile's name must be IMAGE/LEVEL/X_Z.png, such as height/0/3_-2.png", path.string());
    std::error_code ignored;
    return TileFile{path,
                    {std::stoi(parts[2]), std::stoi(parts[3]), std::stoi(parts[4])},
                    parts[1].matched ? first_splat_image + std::stoi(parts[1]) : height_image,
                    fs::last_write_time(path, ignored)};
}

// An editor that drops or fills the alpha channel does not mean the fourth material to cover everything. That
// material then gets what the other three leave.
void restore_fourth_weight(Image& splat) {
    if (!std::ranges::all_of(splat.values(), [](Rgba pixel) { return pixel[3] == 255; })) return;
    for (Rgba& pixel : splat.values()) pixel[3] = uint8_t(std::max(0, 255 - pixel[0] - pixel[1] - pixel[2]));
}

}  // namespace

Result<std::vector<TileFile>> find_tile_files(const fs::path& folder) {
    std::vector<TileFile> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        // Editors and file managers leave hidden drafts and thumbnails about.
        const bool hidden = path.filename().string().starts_with('.');
        if (hidden) entry.disable_recursion_pending();
        if (hidden || lower_case(path.extension().string()) != ".png") continue;
        Result<TileFile> file = parse_name(folder, path);
        if (!file) return fail(file);
        files.push_back(std::move(*file));
    }
    if (error) return fail("{}: {}", folder.string(), error.message());
    std::ranges::sort(files, {}, [](const TileFile& file) { return std::tie(file.saved, file.path); });
    return files;
}

Result<Image> read_tile_file(const TileFile& file) {
    const Result<Bytes> bytes = read_file(file.path, max_file_bytes);
    if (!bytes) return fail(bytes);
    Result<Image> image = decode_png(*bytes, 8 * tile_samples);
    if (!image) return image.error().within(file.path.string());
    if (image->rect() != SampleRect::of_size(tile_samples, tile_samples)) {
        return fail("{}: is {} x {} pixels, and a tile is {} x {}", file.path.string(), image->rect().width(),
                    image->rect().depth(), tile_samples, tile_samples);
    }
    if (file.image != height_image) restore_fourth_weight(*image);
    return image;
}

fs::path tile_file_path(const fs::path& folder, TileKey key, int image) {
    return folder / image_name(image) / (key.name() + ".png");
}

}  // namespace fellwalk
