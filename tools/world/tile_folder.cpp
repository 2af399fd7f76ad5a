#include "tools/world/tile_folder.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <map>
#include <thread>

#include "server/program.hpp"
#include "tools/world/progress.hpp"
#include "tools/world/reports.hpp"
#include "tools/world/tile_files.hpp"
#include "world/base/files.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

constexpr double default_reach_tiles = 2;
constexpr double max_exported_tiles = 200'000;
constexpr size_t export_batch = 64;
constexpr std::chrono::milliseconds watch_interval{100};

// The copies of one folder's images, as they last stood with one world.
class Originals {
public:
    Originals(const fs::path& folder, const WorldInfo& world) {
        const std::string name =
            fmt::format("{} {}", world.id, (fs::weakly_canonical(fs::absolute(folder)) / "").string());
        path_ = cache_folder() / "tile-folders" /
                fmt::format("{:02x}", fmt::join(hash_of(Bytes(name.begin(), name.end())).bytes, ""));
    }

    std::optional<Image> find(TileKey key, int image) const {
        Result<Image> pixels = read_tile_file({tile_file_path(path_, key, image), key, image});
        return pixels ? std::optional(std::move(*pixels)) : std::nullopt;
    }

    Result<> save(TileKey key, int image, ByteSpan png) const {
        return write_file(tile_file_path(path_, key, image), png);
    }

private:
    fs::path path_;
};

struct Painting {
    std::vector<Edit> edits;
    std::vector<std::pair<TileFile, Bytes>> new_originals;
    size_t outdated = 0;  // Images that differ from the world only because it has moved on.
};

Result<> add_painting(Painting& painting, const TileFile& file, const Tile& tile, const std::optional<Image>& original,
                      size_t material_count) {
    return read_tile_file(file).map([&](const Image& saved) {
        const Image in_world = image_of(tile, file.image),
                    pixels = meant_image(saved, file.image, tile, material_count);
        const Image unpainted = original ? meant_image(*original, file.image, tile, material_count) : in_world;
        ImageEdit edit{file.key, file.image};
        const std::span<const Rgba> now = pixels.values(), before = unpainted.values();
        for (size_t place = 0; place < now.size(); ++place) {
            if (now[place] != before[place] && now[place] != in_world.values()[place])
                edit.pixels.emplace_back(uint16_t(place), now[place]);
        }
        if (original != saved) painting.new_originals.emplace_back(file, encode_png(saved));
        painting.outdated += size_t(edit.pixels.empty() && pixels != in_world);
        if (!edit.pixels.empty()) painting.edits.emplace_back(std::move(edit));
    });
}

Result<Painting> find_painting(WorldAccess& world, std::vector<TileFile> files, int finest_level,
                               const Originals& originals, bool overwrite) {
    // Broad strokes first, so that fine ones land on top of them.
    std::ranges::stable_sort(files, std::greater{}, [](const TileFile& file) { return file.key.level; });
    std::vector<TileKey> keys;
    for (const TileFile& file : files) {
        const Result<> known = check_edit(ImageEdit{file.key, file.image}, world.info().shape, world.outdoors());
        if (!known) return known.error().within(file.path.string());
        keys.push_back(file.key);
    }
    Painting painting;
    auto next = files.begin();
    const Result<> compared = world.read_tiles(keys, [&](const Tile& tile) {
        const TileFile& file = *next++;
        const std::optional<Image> original = overwrite ? std::nullopt : originals.find(file.key, file.image);
        // With nothing to compare it with, a coarse image that is merely out of date would look painted.
        if (!original && file.key.level > finest_level) return Result<>{};
        return add_painting(painting, file, tile, original, world.outdoors().materials.size());
    });
    return compared.map([&] { return std::move(painting); });
}

Result<std::vector<TileFile>> list_folder(const WorldShape& shape, const TileFolder& folder) {
    Result<std::vector<TileFile>> files = find_tile_files(folder.path);
    if (!files) return fail(files);
    std::erase_if(*files, [&](const TileFile& file) {
        return folder.area && shape.holds(file.key) && shape.area_of(file.key).overlap(*folder.area).empty();
    });
    if (files->empty())
        return fail("{}: holds no tile images{}", folder.path.string(), folder.area ? " in that area" : "");
    return files;
}

int finest_level_of(const std::vector<TileFile>& files) {
    return std::ranges::min(files, {}, [](const TileFile& file) { return file.key.level; }).key.level;
}

Result<> push(WorldAccess& world, const TileFolder& folder, const std::vector<TileFile>& files, int finest_level) {
    const Originals originals(folder.path, world.info());
    const Result<Painting> painting = find_painting(world, files, finest_level, originals, folder.overwrite);
    if (!painting) return fail(painting);
    const Result<Outcome> outcome = world.execute(ApplyEdits{painting->edits});
    if (!outcome) return fail(outcome);
    print_outcome(*outcome, world.info().shape);
    if (painting->edits.empty() && painting->outdated > 0) {
        fmt::print(stderr,
                   "{} images are older than the world. Export refreshes them, and --overwrite puts the world back.\n",
                   painting->outdated);
    }
    Result<> saved;
    for (const auto& [file, png] : painting->new_originals)
        saved = first_failure({saved, originals.save(file.key, file.image, png)});
    return saved;
}

Result<> refuse_to_lose_painting(const WorldInfo& world, const TileFolder& folder, const Area& area, int level) {
    const Originals originals(folder.path, world);
    for (const TileFile& file : find_tile_files(folder.path).value_or(std::vector<TileFile>{})) {
        if (file.key.level < level || !world.shape.holds(file.key) ||
            !world.shape.tiles_over(area, file.key.level).contains(file.key.x, file.key.z))
            continue;
        const std::optional<Image> original = originals.find(file.key, file.image);
        if (original && read_tile_file(file).value_or(Image{}) != *original) {
            return fail("{}: has changes that were not imported; import them first, or discard them with --overwrite",
                        file.path.string());
        }
    }
    return {};
}

// Blank ones too, so that there is one to paint on, and so that no file from an earlier export outlives its image.
std::vector<int> images_to_export(int level, size_t material_count) {
    std::vector<int> images;
    for (int image = 0; image <= last_image; ++image) {
        const bool is_unused = is_splat_image(image) && 4 * (image - first_splat_image) >= int(material_count);
        if (level_has_image(level, image) && !is_unused) images.push_back(image);
    }
    return images;
}

// Returns how many images it wrote.
Result<size_t> write_tiles(WorldAccess& world, const fs::path& folder, std::span<const TileKey> keys) {
    const Originals originals(folder, world.info());
    std::vector<Tile> tiles;
    Result<> done = world.read_tiles(keys, [&](const Tile& tile) {
        tiles.push_back(tile);
        return Result<>{};
    });
    const size_t material_count = world.outdoors().materials.size();
    std::vector<Result<>> written(tiles.size());
    tbb::parallel_for(size_t{0}, tiles.size(), [&](size_t index) {
        const Tile& tile = tiles[index];
        for (const int image : images_to_export(tile.key.level, material_count)) {
            if (!written[index]) return;
            const Bytes png = encode_png(image_of(tile, image));
            written[index] = write_file(tile_file_path(folder, tile.key, image), png).and_then([&] {
                return originals.save(tile.key, image, png);
            });
        }
    });
    size_t count = 0;
    for (size_t index = 0; index < tiles.size(); ++index) {
        done = first_failure({done, written[index]});
        count += images_to_export(tiles[index].key.level, material_count).size();
    }
    return done.map([&] { return count; });
}

}  // namespace

Result<> export_tiles(WorldAccess& world, const TileFolder& folder, int level) {
    const WorldShape& shape = world.info().shape;
    const Result<Area> inside = check_level(shape, level).and_then([&] {
        return area_or_default(world.info(), folder.area, default_reach_tiles * shape.tile_m(level));
    });
    if (!inside) return fail(inside);
    const Result<> allowed =
        check_range("the number of tiles in the area", double(shape.tiles_over(*inside, level).count()), 0,
                    max_exported_tiles, "")
            .and_then([&] {
                return folder.overwrite ? Result<>{} : refuse_to_lose_painting(world.info(), folder, *inside, level);
            });
    if (!allowed) return allowed;

    const std::vector<TileKey> keys = pyramid_over(shape, *inside, level);
    size_t count = 0;
    {
        Progress progress("Exporting", keys.size());
        for (size_t first = 0; first < keys.size(); first += export_batch) {
            const auto batch = std::span(keys).subspan(first, std::min(export_batch, keys.size() - first));
            const Result<size_t> written = write_tiles(world, folder.path, batch);
            if (!written) return fail(written);
            count += *written;
            progress.advance(batch.size());
        }
    }
    fmt::print("Wrote {} images to {}, from {}\n", count, folder.path.string(), describe(*inside));
    return {};
}

Result<> import_tiles(WorldAccess& world, const TileFolder& folder) {
    return list_folder(world.info().shape, folder).and_then([&](const std::vector<TileFile>& files) {
        return push(world, folder, files, finest_level_of(files));
    });
}

Result<> watch_tiles(WorldAccess& world, const TileFolder& folder) {
    const auto list = [&] { return list_folder(world.info().shape, folder); };
    std::map<fs::path, fs::file_time_type> seen;
    const auto newly_saved = [&](std::vector<TileFile> files) {
        std::erase_if(files,
                      [&](const TileFile& file) { return std::exchange(seen[file.path], file.saved) == file.saved; });
        return files;
    };
    const Result<std::vector<TileFile>> at_start =
        world.execute(ApplyEdits{}).and_then([&](const Outcome&) { return list(); }).map(newly_saved);
    if (!at_start) return fail(at_start);

    defer_interrupts();
    fmt::print(stderr, "Watching {}. Each save goes to the world; Ctrl+C stops.\n", folder.path.string());
    for (std::string last_complaint; !interrupted(); std::this_thread::sleep_for(watch_interval)) {
        const Result<> pushed = list().and_then([&](const std::vector<TileFile>& files) {
            // One at a time, so that a bad file holds up no other.
            Result<> status;
            for (const TileFile& file : newly_saved(files))
                status = first_failure({push(world, folder, {file}, finest_level_of(files)), status});
            return status;
        });
        std::fflush(stdout);
        // A bad or half-written file is no reason to stop: its next save is tried afresh. A lost server is.
        const std::string complaint = pushed ? "" : printable(pushed.error().message);
        if (std::exchange(last_complaint, complaint) == complaint || pushed) continue;
        if (const Result<Outcome> alive = world.execute(ApplyEdits{}); !alive) return fail(alive);
        fmt::print(stderr, "{}\n", complaint);
    }
    return {};
}

}  // namespace fellwalk
