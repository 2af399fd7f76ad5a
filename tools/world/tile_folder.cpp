#include "tools/world/tile_folder.hpp"

#include <tbb/parallel_for_each.h>

#include <map>
#include <set>
#include <thread>

#include "server/program.hpp"
#include "tools/world/progress.hpp"
#include "tools/world/reports.hpp"
#include "tools/world/tile_files.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

constexpr double default_reach_tiles = 2;
constexpr double max_exported_tiles = 200'000;
constexpr size_t export_batch = 64;
constexpr std::chrono::milliseconds watch_interval{100};

// Calls compare(file, its pixels, the world's pixels) for each file, in order.
Result<> compare_files(WorldAccess& world, const std::vector<TileFile>& files,
                       const std::function<Result<>(const TileFile&, Image, const Image&)>& compare) {
    std::vector<TileKey> keys;
    for (const TileFile& file : files) {
        const Result<> known = check_edit(ImageEdit{file.key, file.image}, world.info().shape);
        if (!known) return known.error().within(file.path.string());
        keys.push_back(file.key);
    }
    auto next = files.begin();
    return world.read_tiles(keys, [&](const Tile& tile) {
        const TileFile& file = *next++;
        return read_tile_file(file).and_then(
            [&](Image pixels) { return compare(file, std::move(pixels), image_of(tile, file.image)); });
    });
}

Result<std::vector<Edit>> find_changes(WorldAccess& world, const std::vector<TileFile>& files) {
    std::vector<Edit> edits;
    const Result<> compared =
        compare_files(world, files, [&](const TileFile& file, const Image& pixels, const Image& current) {
            ImageEdit edit{file.key, file.image};
            for (size_t place = 0; place < pixels.values().size(); ++place) {
                if (pixels.values()[place] != current.values()[place])
                    edit.pixels.emplace_back(uint16_t(place), pixels.values()[place]);
            }
            if (!edit.pixels.empty()) edits.emplace_back(std::move(edit));
            return Result<>{};
        });
    return compared.map([&] { return std::move(edits); });
}

// Otherwise the next import would take a neighbour's old edge for an edit, and put it back.
Result<> refresh_edges(WorldAccess& world, std::vector<TileFile> files, const std::vector<Edit>& edits) {
    std::set<std::pair<TileKey, int>> beside;
    for (const Edit& edit : edits) {
        const auto& [key, image, pixels] = std::get<ImageEdit>(edit);
        for_each_sample(SampleRect{key.x, key.z, key.x, key.z}.grown(1),
                        [&, level = key.level, index = image](int x, int z) {
                            beside.insert({{level, x, z}, index});
                        });
    }
    std::erase_if(files, [&](const TileFile& file) { return !beside.contains({file.key, file.image}); });
    return compare_files(world, files, [](const TileFile& file, Image pixels, const Image& current) {
        bool differs = false;
        for_each_sample(pixels.rect(), [&](int x, int z) {
            if (!pixels.rect().grown(-1).contains(x, z))
                differs |= std::exchange(pixels(x, z), current(x, z)) != current(x, z);
        });
        return differs ? write_file(file.path, encode_png(pixels)) : Result<>{};
    });
}

struct Listing {
    std::vector<TileFile> finest, coarser;
};

Result<Listing> list_folder(const WorldShape& shape, const fs::path& folder, const std::optional<Area>& area) {
    Result<std::vector<TileFile>> files = find_tile_files(folder);
    if (!files) return fail(files);
    std::erase_if(*files, [&](const TileFile& file) {
        return area && shape.holds(file.key) && shape.area_of(file.key).overlap(*area).empty();
    });
    if (files->empty()) return fail("{}: holds no tile images{}", folder.string(), area ? " in that area" : "");
    const int level = std::ranges::min(*files, {}, [](const TileFile& file) { return file.key.level; }).key.level;
    Listing listing;
    for (TileFile& file : *files)
        (file.key.level == level ? listing.finest : listing.coarser).push_back(std::move(file));
    return listing;
}

// An edit to a coarser image would be lost in silence. One that is merely out of date is older than the finest.
Result<> refuse_coarse_edits(WorldAccess& world, const Listing& listing) {
    std::vector<TileFile> saved_since = listing.coarser;
    std::erase_if(saved_since, [&](const TileFile& file) { return file.saved <= listing.finest.front().saved; });
    return compare_files(world, saved_since,
                         [&](const TileFile& file, const Image& pixels, const Image& current) -> Result<> {
                             if (pixels == current) return {};
                             return fail(
                                 "{}: differs from the world, but only the folder's finest level ({}) is imported. "
                                 "Delete it, or to edit "
                                 "this level, export to another folder with --level {}",
                                 file.path.string(), listing.finest.front().key.level, file.key.level);
                         });
}

Result<> push(WorldAccess& world, const std::vector<TileFile>& files, const Listing& listing) {
    const Result<std::vector<Edit>> edits =
        refuse_coarse_edits(world, listing).and_then([&] { return find_changes(world, files); });
    if (!edits) return fail(edits);
    const Result<Outcome> outcome = world.execute(ApplyEdits{*edits});
    if (!outcome) return fail(outcome);
    print_outcome(*outcome, world.info().shape);
    return refresh_edges(world, listing.finest, *edits);
}

}  // namespace

Result<> export_tiles(WorldAccess& world, const fs::path& folder, const std::optional<Area>& area, int level) {
    const WorldShape& shape = world.info().shape;
    const Result<Area> inside = check_level(shape, level).and_then([&] {
        return area_or_default(world.info(), area, default_reach_tiles * shape.tile_m(level));
    });
    if (!inside) return fail(inside);
    const Result<> fits = check_range("the number of tiles in the area",
                                      double(shape.tiles_over(*inside, level).count()), 0, max_exported_tiles, "");
    if (!fits) return fits;

    // Coarse levels first, so that any coarse file that is newer than the finest has been saved by someone else.
    size_t count = 0;
    for (int at = shape.top_level(); at >= level; --at) {
        const std::vector<TileKey> keys = tiles_over(shape, *inside, at);
        Progress progress(fmt::format("Level {}", at), keys.size());
        for (size_t first = 0; first < keys.size(); first += export_batch) {
            std::vector<std::tuple<fs::path, Image, Result<>>> images;
            const auto batch = std::span(keys).subspan(first, std::min(export_batch, keys.size() - first));
            Result<> done = world.read_tiles(batch, [&](const Tile& tile) {
                for (int image = 0; image < std::max(2, image_count(tile)); ++image)
                    images.emplace_back(tile_file_path(folder, tile.key, image), image_of(tile, image), Result<>{});
                return Result<>{};
            });
            tbb::parallel_for_each(images, [](auto& image) {
                std::get<2>(image) = write_file(std::get<0>(image), encode_png(std::get<1>(image)));
            });
            for (const auto& [path, image, written] : images) done = first_failure({done, written});
            if (!done) return done;
            count += images.size();
            progress.advance(batch.size());
        }
    }
    fmt::print("Wrote {} images to {}, from {}\n", count, folder.string(), describe(*inside));
    return {};
}

Result<> import_tiles(WorldAccess& world, const fs::path& folder, const std::optional<Area>& area) {
    return list_folder(world.info().shape, folder, area).and_then([&](const Listing& listing) {
        return push(world, listing.finest, listing);
    });
}

Result<> watch_tiles(WorldAccess& world, const fs::path& folder, const std::optional<Area>& area) {
    const auto list = [&] { return list_folder(world.info().shape, folder, area); };
    const Result<Listing> at_start = world.execute(ApplyEdits{}).and_then([&](const Outcome&) { return list(); });
    if (!at_start) return fail(at_start);
    std::map<fs::path, fs::file_time_type> seen;
    const auto drop_seen = [&](std::vector<TileFile>& files) {
        std::erase_if(files,
                      [&](const TileFile& file) { return std::exchange(seen[file.path], file.saved) == file.saved; });
    };
    for (std::vector<TileFile> files : {at_start->finest, at_start->coarser}) drop_seen(files);

    defer_interrupts();
    fmt::print(stderr, "Watching {}. Each save goes to the world; Ctrl+C stops.\n", folder.string());
    for (std::string last_complaint; !interrupted(); std::this_thread::sleep_for(watch_interval)) {
        const Result<> pushed = list().and_then([&](Listing listing) {
            std::vector<TileFile> saved = listing.finest;
            drop_seen(saved);
            drop_seen(listing.coarser);
            return saved.empty() && listing.coarser.empty() ? Result<>{} : push(world, saved, listing);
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
