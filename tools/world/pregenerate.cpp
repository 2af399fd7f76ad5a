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

}  // namespace

Result<> pregenerate(const std::string& world, const std::optional<Area>& area, int finest_level) {
    if (world.starts_with(url_scheme))
        return fail("pregenerate works on the world's file, which may be served meanwhile");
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
        Progress progress("Generating", keys.size());
        for (size_t first = 0; first < keys.size(); first += batch_size) {
            if (interrupted()) return fail("interrupted; the same command carries on from here");
            const auto batch = std::span(keys).subspan(first, std::min(batch_size, keys.size() - first));
            const Result<size_t> added = generate_batch(file, batch);
            if (!added) return added.error().within(world);
            made += *added;
            progress.advance(batch.size());
        }
    }
    fmt::print("Generated {} tiles from {}; {} were already there\n", made, describe(*inside), keys.size() - made);
    return {};
}

}  // namespace fellwalk
