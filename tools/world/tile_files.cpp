#include "tools/world/tile_files.hpp"

#include <numeric>
#include <regex>

#include "world/base/files.hpp"
#include "world/base/text.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_file_bytes = 32 << 20;

Result<TileFile> parse_name(const fs::path& folder, const fs::path& path) {
    static const std::regex form(R"((\w+)/(\d{1,2})/(-?\d{1,7})_(-?\d{1,7})\.png)");
    const std::string name = lower_case(path.lexically_relative(folder).generic_string());
    std::smatch parts;
    if (!std::regex_match(name, parts, form))
        return fail("{}: a tile's name must be IMAGE/LEVEL/X_Z.png, such as height/0/3_-2.png", path.string());
    const TileKey key{std::stoi(parts[2]), std::stoi(parts[3]), std::stoi(parts[4])};
    for (int image = 0; image <= last_image; ++image) {
        std::error_code ignored;
        if (image_name(image) == parts[1].str()) return TileFile{path, key, image, fs::last_write_time(path, ignored)};
    }
    return fail("{}: a tile's images are height, splat0 to splat{}, water, objects and cover", path.string(),
                max_splat_images - 1);
}

// An editor that drops or fills the alpha channel does not mean the fourth material to cover everything. That
// material then gets what all the others leave.
void restore_fourth_weight(Image& splat, int image, const Tile& tile, size_t material_count) {
    if (!std::ranges::all_of(splat.values(), [](Rgba pixel) { return pixel[3] == 255; })) return;
    std::vector<Image> others;
    for (int other = first_splat_image; other < first_splat_image + int(tile.splats.size()); ++other) {
        if (other != image) others.push_back(image_of(tile, other));
    }
    const bool has_fourth = 4 * (image - first_splat_image) + 3 < int(material_count);
    for_each_sample(splat.rect(), [&](int x, int z) {
        Rgba& pixel = splat(x, z);
        int taken = pixel[0] + pixel[1] + pixel[2];
        for (const Image& other : others) taken = std::accumulate(other(x, z).begin(), other(x, z).end(), taken);
        pixel[3] = has_fourth ? uint8_t(std::max(0, 255 - taken)) : 0;
    });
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
    const int side = image_side(file.image);
    if (image->rect() != SampleRect::of_size(side, side)) {
        return fail("{}: is {} x {} pixels, and a tile's {} image is {} x {}", file.path.string(),
                    image->rect().width(), image->rect().depth(), image_name(file.image), side, side);
    }
    return image;
}

Image meant_image(Image pixels, int image, const Tile& tile, size_t material_count) {
    if (is_splat_image(image)) restore_fourth_weight(pixels, image, tile, material_count);
    for (Rgba& pixel : pixels.values()) pixel = meant_pixel(image, pixel);
    return pixels;
}

fs::path tile_file_path(const fs::path& folder, TileKey key, int image) {
    return folder / image_name(image) / (key.name() + ".png");
}

}  // namespace fellwalk
