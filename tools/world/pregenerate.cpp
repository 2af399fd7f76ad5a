#include "tools/world/pregenerate.hpp"

#include <tbb/parallel_for.h>

#include "net/address.hpp"
#include "server/program.hpp"
#include "server/store/world_file.hpp"
#include "tools/world/progress.hpp"
#include "tools/world/world_access.hpp"

namespace fellwalk {
namespace {

constexpr size_t batch_size = 256;
constexpr double max_tiles = 5e6;  // About 50 GB.
constexpr double default_reach_m = 2'000;

// Returns how many were new.
Result<size_t> generate_batch(WorldFile& world, std::span<const TileKey> batch) {
    std::vector<TileKey> missing;
    std::ranges::copy_if(batch, std::back_inserter(missing), [&](TileKey key) { return !world.tiles().is_kept(key); });
    std::vector<Result<PackedTile>> packed(missing.size());
    tbb::parallel_for(size_t{0}, missing.size(), [&](size_t index) {
        packed[index] = world.make(missing[index]).map([](const Tile& tile) { return pack_tile(tile); });
    });
    const Result<> saved = world.database().write(Durability::durable, [&]() -> Result<> {
        for (size_t index = 0; index < missing.size(); ++index) {
            if (!packed[index]) return fail(packed[index]);
            // An editor may have got there meanwhile.
            if (!world.tiles().is_kept(missing[index])) world.tiles().keep(missing[index], *packed[index]);
        }
        return Result<>{};
    });
    return saved.map([&] { return missing.size(); });
}

// A mesh that an editor outdates meanwhile is kept all the same: it is baked again when it is first wanted.
Result<size_t> bake_batch(WorldFile& world, std::span<const TileKey> batch) {
    TileTable meshes = world.tiles(TerrainForm::mesh);
    std::vector<std::pair<TileKey, std::optional<StoredTile>>> sources;
    for (const TileKey key : batch) {
        const std::optional<StoredTile> stored = meshes.find(key);
        if (!stored || stored->is_cached || !world.is_up_to_date(key, *stored))
            sources.emplace_back(key, world.tiles().find(key));
    }
    if (const Result<> read = world.database().take_status(); !read) return fail(read);
    std::vector<Result<PackedTile>> packed(sources.size());
    tbb::parallel_for(size_t{0}, sources.size(), [&](size_t index) {
        packed[index] = world.bake(sources[index].first, sources[index].second).map([](LoadedTile baked) {
            return std::move(baked.packed);
        });
    });
    const Result<> saved = world.database().write(Durability::durable, [&]() -> Result<> {
        for (size_t index = 0; index < sources.size(); ++index) {
            if (!packed[index]) return fail(packed[index]);
            meshes.keep(sources[index].first, *packed[index]);
        }
        return Result<>{};
    });
    return saved.map([&] { return sources.size(); });
}

struct Chore {
    const char *command, *doing, *done;
    Result<size_t> (*run_batch)(WorldFile&, std::span<const TileKey>);
};

Result<> work_over(const Chore& chore, const std::string& world, const std::optional<Area>& area, int finest_level) {
    if (world.starts_with(url_scheme))
        return fail("{} works on the world's file, which may be served meanwhile", chore.command);
    const Result<std::unique_ptr<WorldFile>> opened = WorldFile::open(world);
    if (!opened) return fail(opened);
    WorldFile& file = **opened;

    const WorldShape& shape = file.info().shape;
    const Result<Area> inside =
        check_level(shape, finest_level).and_then([&] { return area_or_default(file.info(), area, default_reach_m); });
    if (!inside) return fail(inside);
    const Result<> fits = check_range("the number of tiles in the area",
                                      double(shape.tiles_over(*inside, finest_level).count()), 0, max_tiles, "");
    if (!fits) return fits;

    const std::vector<TileKey> keys = pyramid_over(shape, *inside, finest_level);
    defer_interrupts();
    size_t made = 0;
    {
        Progress progress(chore.doing, keys.size());
        for (size_t first = 0; first < keys.size(); first += batch_size) {
            if (interrupted()) return fail("interrupted; the same command carries on from here");
            const auto batch = std::span(keys).subspan(first, std::min(batch_size, keys.size() - first));
            const Result<size_t> added = chore.run_batch(file, batch);
            if (!added) return added.error().within(world);
            made += *added;
            progress.advance(batch.size());
        }
    }
    fmt::print("{} {} tiles from {}; {} were already there\n", chore.done, made, describe(*inside), keys.size() - made);
    return {};
}

}  // namespace

Result<> pregenerate(const std::string& world, const std::optional<Area>& area, int finest_level) {
    return work_over({"pregenerate", "Generating", "Generated", generate_batch}, world, area, finest_level);
}

Result<> bake_area(const std::string& world, const std::optional<Area>& area, int finest_level) {
    return work_over({"bake", "Baking", "Baked", bake_batch}, world, area, finest_level);
}

}  // namespace fellwalk
