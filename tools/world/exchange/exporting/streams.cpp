// The formats that are written a band at a time, and so can be of any size.

#include <fmt/format.h>
#include <spng.h>

#include <fstream>
#include <memory>

#include "tools/world/exchange/exporting/job.hpp"
#include "tools/world/exchange/exporting/mesh.hpp"
#include "tools/world/exchange/georeference.hpp"
#include "tools/world/exchange/gis_module.hpp"
#include "tools/world/exchange/importing/colours.hpp"

namespace fellwalk {
namespace {

Result<> status_of(std::ostream& file) {
    return file.flush() ? Result<>{} : fail("{}", std::generic_category().message(errno));
}

// Turns steps into the whole numbers of a file, counting those that do not fit.
class Quantiser {
public:
    explicit Quantiser(const ExportJob& job) : from_(job.shape().range), to_(from_) {
        if (const std::optional<Interval>& range = job.options.range_m)
            to_ = {range->low, (range->high - range->low) / max_step};
        if (!job.options.is_terrain_rgb) return;
        to_ = {terrain_rgb_low_m, terrain_rgb_step_m};
        top_ = 0xffffff;
    }

    int operator()(uint16_t step) {
        const double exact = std::round((from_.metres(step) - to_.low_m) / to_.step_m),
                     kept = std::clamp(exact, 0.0, top_);
        clipped_ += size_t(kept != exact);
        return int(kept);
    }

    std::string range_text(char between) const { return fmt::format("{}{}{}", to_.low_m, between, to_.high_m()); }

    std::string warning() const {
        return clipped_ > 0 ? fmt::format("; {} samples lay beyond that, and were clipped", clipped_) : "";
    }

private:
    HeightRange from_, to_;
    double top_ = max_step;
    size_t clipped_ = 0;
};

// With the text that lets an import find the scale again.
int begin_png(spng_ctx* context, std::ofstream& file, const ExportJob& job, std::string& scale) {
    const auto append = [](spng_ctx*, void* stream, void* data, size_t count) {
        static_cast<std::ofstream*>(stream)->write(static_cast<char*>(data), std::streamsize(count));
        return 0;
    };
    const bool is_rgb = job.options.is_terrain_rgb;
    spng_ihdr header{.width = uint32_t(job.samples.width()),
                     .height = uint32_t(job.samples.depth()),
                     .bit_depth = uint8_t(is_rgb ? 8 : 16),
                     .color_type = uint8_t(is_rgb ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_GRAYSCALE)};
    spng_text text{.type = SPNG_TEXT, .length = scale.size(), .text = scale.data()};
    png_scale_keyword.copy(text.keyword, png_scale_keyword.size());
    spng_set_png_stream(context, append, &file);
    spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, 3);  // Higher levels gain little on heights.
    spng_set_ihdr(context, &header);
    spng_set_text(context, &text, 1);
    return spng_encode_image(context, nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
}

}  // namespace

Result<std::string> write_geotiff(const ExportJob& job) {
    const Georeference georeference = parse_georeference(job.world.info().georeference);
    const HeightRange& range = job.shape().range;
    const auto next_rows = [&](int first_row) {
        return job.read_band(first_row).map([&](const Heights& steps) {
            return Grid<float>::from(steps.rect(), [&](int x, int z) { return float(range.metres(steps(x, z))); });
        });
    };
    return load_gis_module()
        .and_then([&](const GisModule* gis) {
            return gis->write_geotiff(job.draft, {job.samples, job.cell_m(), georeference}, next_rows);
        })
        .map([] { return std::string(); });
}

Result<std::string> write_png(const ExportJob& job) {
    const bool is_rgb = job.options.is_terrain_rgb;
    Quantiser quantise(job);
    std::string scale = fmt::format("{} {} {}{}", job.samples.width(), job.samples.depth(), job.cell_m(),
                                    is_rgb ? "" : fmt::format(" {}", quantise.range_text(' ')));
    std::ofstream file(job.draft, std::ios::binary);
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    if (const int status = begin_png(context.get(), file, job, scale)) return fail("{}", spng_strerror(status));
    const Result<> written = job.for_each_band([&](const Heights& steps) -> Result<> {
        for (int z = steps.rect().north; z <= steps.rect().south; ++z) {
            Bytes row;
            for (const uint16_t step : std::span(&steps(steps.rect().west, z), steps.rect().width())) {
                const int value = quantise(step);
                const auto grey =
                    std::bit_cast<std::array<uint8_t, 2>>(uint16_t(value));  // libspng takes our own order.
                if (is_rgb) row.insert(row.end(), {uint8_t(value >> 16), uint8_t(value >> 8), uint8_t(value)});
                if (!is_rgb) row.insert(row.end(), grey.begin(), grey.end());
            }
            const int status = spng_encode_row(context.get(), row.data(), row.size());
            if (status != 0 && status != SPNG_EOI) return fail("{}", spng_strerror(status));
        }
        return status_of(file);
    });
    return written.map([&] {
        return (is_rgb ? "Terrain-RGB keeps tenths of a metre, from -10000 m up"
                       : "0 and 65535 mean " + quantise.range_text(',') + " m") +
               quantise.warning();
    });
}

Result<std::string> write_r16(const ExportJob& job) {
    Quantiser quantise(job);
    std::ofstream file(job.draft, std::ios::binary);
    const Result<> written = job.for_each_band([&](const Heights& steps) {
        for (const uint16_t step : steps.values()) {
            const int value = quantise(step);
            file.put(char(value)).put(char(value >> 8));
        }
        return status_of(file);
    });
    return written.map([&] {
        return fmt::format(
            "It has no header: --encoding u16le --source-size {}x{} --source-spacing {} --source-range={}{}",
            job.samples.width(), job.samples.depth(), job.cell_m(), quantise.range_text(','), quantise.warning());
    });
}

Result<std::string> write_obj(const ExportJob& job) {
    std::ofstream file(job.draft, std::ios::binary);
    file << "# Fellwalk terrain, in metres: x east, y up, z south\no terrain\n";
    const Result<> written = job.for_each_band([&](const Heights& steps) {
        fmt::memory_buffer text;
        const SampleRect& rect = steps.rect();
        for_each_sample(rect, [&](int x, int z) {
            fmt::format_to(fmt::appender(text), "v {:.4f} {} {:.4f}\n", x * job.cell_m(),
                           job.shape().range.metres(steps(x, z)), z * job.cell_m());
        });
        const SampleRect cells{rect.west, std::max(rect.north - 1, job.samples.north), rect.east - 1, rect.south - 1};
        for_each_sample(cells, [&](int x, int z) {
            const std::array<uint32_t, 6> corners = cell_triangles(job.samples, x, z);
            for (size_t at = 0; at < corners.size(); at += 3)
                fmt::format_to(fmt::appender(text), "f {} {} {}\n", corners[at] + 1, corners[at + 1] + 1,
                               corners[at + 2] + 1);
        });
        return status_of(file.write(text.data(), std::streamsize(text.size())));
    });
    return written.map([] { return std::string(); });
}

}  // namespace fellwalk
