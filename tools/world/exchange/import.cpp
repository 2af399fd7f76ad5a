#include "tools/world/exchange/import.hpp"

#include "server/program.hpp"
#include "server/store/editors.hpp"
#include "server/store/imported_table.hpp"
#include "server/store/world_file.hpp"
#include "tools/world/exchange/georeference.hpp"
#include "tools/world/exchange/importing/loading.hpp"
#include "tools/world/exchange/importing/plan.hpp"
#include "tools/world/exchange/importing/splat_file.hpp"
#include "tools/world/exchange/importing/terraces.hpp"
#include "tools/world/progress.hpp"
#include "world/imported/summaries.hpp"

namespace fellwalk {
namespace {

// Each stage's part of the one progress bar, in millionths.
constexpr size_t reading_work = 450'000, packing_work = 200'000, summing_work = 350'000;

Advance stage_of(Progress& progress, size_t work) {
    return [&progress, work](double share) { progress.advance(size_t(std::ceil(share * double(work)))); };
}

Result<> store_raster(const ImportPlan& plan, const ScratchRaster& samples, const BlockSink& sink,
                      const Advance& advance) {
    const HeightRange& range = plan.map.shape.range;
    const double scale = plan.unit_m / range.step_m, offset = (plan.zero_m - range.low_m) / range.step_m + 0.5;
    return for_each_band(samples.size, [&](const SampleRect& rect) {
        return samples.read(rect.north, rect.south).map([&](const Grid<float>& band) {
            Heights steps(rect);
            std::ranges::transform(band.values(), steps.values().begin(), [=](float value) {
                return uint16_t(std::min(std::max(int(offset + scale * value), 0), max_step));
            });
            store_blocks(Layer::raster, 0, steps, sink);
            advance(double(rect.depth()) / samples.size.depth());
        });
    });
}

struct Prepared {
    ImportPlan plan;
    std::string format;
    size_t voids = 0;
};

// Everything but the world's file.
Result<Prepared> prepare_blocks(const ImportOptions& options, BlockSpool& spool) {
    Progress progress("Importing", reading_work + packing_work + summing_work);
    Result<SplatFile> splat = options.splat.empty() ? SplatFile{} : read_splat_file(options.splat);
    if (!splat) return fail(splat);
    Result<LoadedRaster> raster =
        load_raster(options.files, options.hints, options.world, stage_of(progress, reading_work));
    if (!raster) return fail(raster);
    const Tally& tally = raster->tally;
    Result<ImportPlan> plan = plan_import(raster->file, tally, options);
    if (!plan) return plan.error().within(options.files[0]);
    if (!options.splat.empty()) {
        plan->map.weights = splat->weights.rect();
        plan->notes.push_back(splat->note);
        store_weights(plan->map, std::move(splat->weights), spool.sink());
    }
    const Result<> stored =
        (plan->smooths_terraces ? smooth_terraces(raster->samples, {tally.lowest, tally.highest}) : Result<>{})
            .and_then(
                [&] { return store_raster(*plan, raster->samples, spool.sink(), stage_of(progress, packing_work)); });
    if (!stored) return fail(stored);
    BlockCache blocks(spool.fetch());
    const Result<> summed =
        blocks.watch([&] { store_summaries(plan->map, blocks, spool.sink(), stage_of(progress, summing_work)); });
    return first_failure({spool.status(), summed}).map([&] {
        return Prepared{std::move(*plan), raster->file.format, tally.voids};
    });
}

Result<> write_source(Database& database, const ImportedMap& map, BlockSpool& spool) {
    write_imported_map(database, map);
    return spool.for_each([&](BlockKey key, const Bytes& packed) -> Result<> {
        if (interrupted()) return fail("interrupted, so no world was made");
        // A world much coarser than its source stores every level, and has no more use for the raster.
        if (key.layer != Layer::raster || map.stored_level() > 0) write_imported_block(database, key, packed);
        return {};
    });
}

void print_report(const ImportOptions& options, const std::string& source_name, const Prepared& prepared) {
    const ImportedMap& map = prepared.plan.map;
    const Area extent = map.shape.extent();
    fmt::print("Read {}: {}; {} x {} samples, {:.4g} x {:.4g} m apart\n", source_name, prepared.format,
               map.raster.width(), map.raster.depth(), map.cell.x_m, map.cell.z_m);
    for (const std::string& note : prepared.plan.notes) fmt::print("  {}\n", note);
    fmt::print(
        "Imported {}: {:.0f} x {:.0f} m at a spacing of {:.4g} m, from {:.1f} to {:.1f} m high, with {} voids filled\n",
        options.world, extent.east_m, extent.south_m, map.shape.spacing_m, map.shape.range.metres(map.lowest),
        map.shape.range.metres(map.highest), prepared.voids);
}

}  // namespace

Result<> import_world(const ImportOptions& options) {
    const Result<Editor> owner = check_name_is_free(options.world).and_then(local_user);
    if (!owner) return fail(owner);
    Result<ScratchFile> scratch = ScratchFile::beside(options.world);
    if (!scratch) return fail(scratch);
    BlockSpool spool(std::move(*scratch));
    const Result<Prepared> prepared = prepare_blocks(options, spool);
    if (!prepared) return fail(prepared);

    const ImportPlan& plan = prepared->plan;
    const std::string source_name =
        std::filesystem::path(options.files[0]).filename().string() +
        (options.files.size() > 1 ? fmt::format(" and {} more", options.files.size() - 1) : "");
    std::string georeference = plan.georeference ? georeference_text(*plan.georeference) : "";
    if (georeference.size() > WorldInfo::max_georeference_bytes) georeference.clear();
    defer_interrupts();  // Until now there was no file to clear away.
    const ImportedSource source(plan.map, spool.fetch());
    const NewWorld world{.source = source,
                         .description = "imported from " + source_name,
                         .owner = *owner,
                         .write_source = [&](Database& database) { return write_source(database, plan.map, spool); },
                         .georeference = georeference};
    return create_world(options.world, world).map([&] { print_report(options, source_name, *prepared); });
}

}  // namespace fellwalk
