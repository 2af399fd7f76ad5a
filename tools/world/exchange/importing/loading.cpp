#include "tools/world/exchange/importing/loading.hpp"

#include "tools/world/exchange/importing/colours.hpp"
#include "tools/world/exchange/importing/void_filling.hpp"
#include "world/imported/imported_map.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_raster_samples = 4'400'000'000;  // 65,537 a side.
constexpr float void_value = std::numeric_limits<float>::quiet_NaN();

Result<> check_size(const SampleRect& size) {
    const auto [least, most] = std::minmax({size.width(), size.depth()});
    if (least >= 1 && most <= max_raster_side && size.count() <= max_raster_samples) return {};
    return fail("has {} x {} samples; a side must have from 1 to {}, and the whole at most {}", size.width(),
                size.depth(), max_raster_side, max_raster_samples);
}

// For the floats, and for the blocks twice over.
Result<> check_room(const SampleRect& size, const std::filesystem::path& world) {
    const double needed_gb = 6e-9 * double(size.count());
    std::error_code error;
    const double free_gb = 1e-9 * double(std::filesystem::space(world.parent_path() / ".", error).available);
    if (error || needed_gb <= free_gb) return {};
    return fail("needs about {:.1f} GB of disk while it is imported, and {:.1f} GB are free", needed_gb, free_gb);
}

void mark_voids(std::span<float> values, const RasterFile& file, const ReadingHints& hints) {
    const float given = hints.nodata.value_or(void_value);
    const bool guesses = file.values != Values::levels && !(hints.nodata && std::isnan(given));
    const float floor = guesses ? -32'767 : -1e9F, mark = guesses ? -9'999 : given;
    for (float& value : values)
        value =
            int(value <= floor) | int(value >= 1e9F) | int(value == mark) | int(value == given) ? void_value : value;
}

// A round number that lies far beyond all the other heights is a void that the file does not declare.
std::optional<float> stray_mark(const Tally& tally) {
    constexpr float least_gap = 200;
    constexpr std::array marks{0.0F,       -1.0F,      -99.0F,   -500.0F,   -999.0F,   -1'000.0F, -9'998.0F,
                               -10'000.0F, -32'000.0F, 9'999.0F, 32'767.0F, 65'535.0F, 99'999.0F};
    if (!(tally.next_lowest < tally.next_highest)) return std::nullopt;
    for (const auto& [extreme, next] :
         {std::pair(tally.lowest, tally.next_lowest), std::pair(tally.highest, tally.next_highest)}) {
        if (std::abs(extreme - next) > least_gap && std::ranges::count(marks, extreme) > 0) return extreme;
    }
    return std::nullopt;
}

Result<> retally(LoadedRaster& raster, const std::function<void(std::span<float>)>& change) {
    raster.tally = {};
    return raster.samples.rewrite(0, [&](Grid<float>& band) {
        change(band.values());
        raster.tally.add(band);
        return Result<>{};
    });
}

Result<> settle_colours(LoadedRaster& raster, Encoding encoding, const ReadingHints& hints) {
    RasterFile& file = raster.file;
    file.format += ", encoded as " + encoding_names()[size_t(encoding)];
    file.values = encoding == Encoding::grey || encoding == Encoding::rg ? Values::levels : Values::metres;
    file.possible.reset();
    if (file.values == Values::levels) file.possible = {0, encoding == Encoding::grey ? 255.0 : 65'535.0};
    return retally(raster, [&](std::span<float> values) {
        decode_colours(encoding, values);
        mark_voids(values, file, hints);
    });
}

Result<> settle_values(LoadedRaster& raster, const ColourCensus& census, const ReadingHints& hints) {
    RasterFile& file = raster.file;
    if (file.values == Values::colours) {
        return (hints.encoding ? Result<Encoding>(*hints.encoding) : census.encoding())
            .and_then([&](Encoding encoding) { return settle_colours(raster, encoding, hints); });
    }
    if (file.values == Values::floats) {
        constexpr float overshoot = 0.05F;  // Of a filter, or an erosion.
        const bool is_unit = raster.tally.lowest >= -overshoot && raster.tally.highest <= 1 + overshoot;
        file.values = is_unit ? Values::levels : Values::metres;
        if (!is_unit) file.notes.emplace_back("Its values are not all from 0 to 1, so they were taken for metres");
    }
    const std::optional<float> mark =
        file.values == Values::metres && !hints.nodata ? stray_mark(raster.tally) : std::nullopt;
    if (!mark) return {};
    file.notes.push_back(
        fmt::format("{} lies far from its other heights, and was taken for a void (--nodata none)", *mark));
    return retally(raster, [&](std::span<float> values) { std::ranges::replace(values, *mark, void_value); });
}

Result<> check_encoding(const RasterFile& file, const ReadingHints& hints) {
    const Encoding encoding = hints.encoding.value_or(Encoding::grey);
    const bool is_colour = file.values == Values::colours;
    if (is_headerless(encoding) ? !file.has_header : encoding == Encoding::grey || is_colour) return {};
    return fail("is {}, which --encoding {} does not fit", file.format, encoding_names()[size_t(encoding)]);
}

}  // namespace

Result<LoadedRaster> load_raster(const std::vector<std::string>& files, const ReadingHints& hints,
                                 const std::filesystem::path& world, const Advance& advance) {
    Result<RasterFile> file = open_raster(files, hints);
    if (!file) return fail(file);
    const SampleRect given = file->size, size = given.united(SampleRect::of_size(2, 2));
    if (size != given) file->notes.emplace_back("A single row or column has no area, so it was doubled");
    file->size = size;
    if (const Result<> fits = first_failure({check_size(given), check_room(size, world), check_encoding(*file, hints)});
        !fits)
        return fits.error().within(files[0]);
    Result<ScratchFile> scratch = ScratchFile::beside(world);
    if (!scratch) return fail(scratch);

    LoadedRaster raster{std::move(*file), {std::move(*scratch), size}};
    ColourCensus census;
    const Result<> read = raster.file.read([&](Grid<float>& band) {
        if (size != given) {
            const SampleRect doubled{0, band.rect().north, size.east, band.rect().south + size.south - given.south};
            band = Grid<float>::from(doubled, [&](int x, int z) { return band.clamped(x, z); });
        }
        if (raster.file.values == Values::colours) {
            census.add(band);
        } else {
            mark_voids(band.values(), raster.file, hints);
            raster.tally.add(band);
        }
        advance(double(band.rect().depth()) / size.depth());
        return raster.samples.write(band);
    });
    if (!read) return fail(read);
    raster.file.read = nullptr;  // Frees the decoder's memory.
    const Result<> settled = settle_values(raster, census, hints).and_then([&]() -> Result<> {
        if (raster.tally.known == 0) return fail("holds no heights, only voids");
        return raster.tally.voids > 0 ? fill_voids(raster.samples) : Result<>{};
    });
    if (!settled) return settled.error().within(files[0]);
    return raster;
}

}  // namespace fellwalk
