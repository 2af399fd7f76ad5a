// Works out the layout of bare samples, from short runs of them spread through the file.

#include <numeric>

#include "tools/world/exchange/readers/sample_file.hpp"

namespace fellwalk {
namespace {

constexpr size_t run_count = 509, max_run_samples = 96;
constexpr size_t max_aspect = 64;
constexpr double noise_roughness = 0.8;  // Unrelated samples have 2, and land seldom has a tenth of that.
constexpr double clear_lead = 1.25;

// Of the pairs in which neither is a void.
double mean_difference(std::span<const float> some, std::span<const float> others) {
    double total = 0, count = 0;
    for (size_t at = 0; at < std::min(some.size(), others.size()); ++at) {
        if (std::isnan(some[at] - others[at]) || is_usual_void_mark(some[at]) || is_usual_void_mark(others[at]))
            continue;
        total += std::abs(double(some[at]) - others[at]);
        ++count;
    }
    return count > 0 ? total / count : 0;
}

// The file under one encoding.
struct Probe {
    SampleFile& file;
    Encoding encoding;
    size_t count = file.bytes() / sample_bytes(encoding);

    // The runs, and the same runs `gap` samples later.
    std::array<std::vector<float>, 2> pairs(size_t gap) const {
        std::array<std::vector<float>, 2> runs;
        const size_t length = std::min(max_run_samples, count - gap), room = count - gap - length;
        for (size_t side = 0; side < 2; ++side) {
            runs[side].resize(run_count * length);
            for (size_t run = 0; run < run_count; ++run)
                file.read(encoding, room * run / (run_count - 1) + side * gap, {&runs[side][run * length], length});
        }
        return runs;
    }

    double step(size_t gap) const {
        const auto runs = pairs(gap);
        return mean_difference(runs[0], runs[1]);
    }

    // Between samples that have nothing to do with each other.
    double spread() const {
        const std::vector<float> values = pairs(0)[0];
        std::vector<float> shuffled(values.size());
        for (size_t at = 0; at < values.size(); ++at) shuffled[at] = values[at * 2'654'435'761U % values.size()];
        return mean_difference(values, shuffled);
    }

    // From the end of every second row to the start of the next.
    double seam(size_t width) const {
        double total = 0, seams = 0;
        for (size_t end = width; end < count && seams < run_count; end += 2 * width, ++seams) {
            std::array<float, 2> pair{};
            file.read(encoding, end - 1, pair);
            total += mean_difference({&pair[0], 1}, {&pair[1], 1});
        }
        return total / std::max(seams, 1.0);
    }

    // Other bytes read as floats have wild exponents.
    bool is_plausible() const {
        const std::vector<float> values = pairs(0)[0];
        const auto wild = std::ranges::count_if(values, [](float value) {
            const float size = std::abs(value);
            return value != 0 && (size < 1e-20F || (size > 2e6F && size < 1e38F));
        });
        return size_t(wild) * 100 <= values.size();
    }

    // Of neighbours, across most of the range of 16 bits. SRTM's mark for a void is not counted.
    size_t leaps() const {
        const auto runs = pairs(1);
        return std::transform_reduce(
            runs[0].begin(), runs[0].end(), runs[1].begin(), size_t{0}, std::plus(),
            [](float a, float b) { return size_t(std::abs(a - b) > 24'000 && std::min(a, b) > -32'767); });
    }
};

struct Reading {
    Encoding encoding;
    size_t width, depth;
    double roughness;

    // Game terrain is nearly always square.
    double rank() const { return roughness * (width == depth ? 0.5 : 1); }
    std::string name() const { return fmt::format("{} x {} {}", width, depth, encoding_names()[size_t(encoding)]); }
};

// The row length at which samples most resemble the ones below them.
std::optional<Reading> best_reading(const Probe& probe, const std::optional<SampleRect>& given) {
    const size_t count = probe.count;
    if (count < 4 || count * sample_bytes(probe.encoding) != probe.file.bytes()) return std::nullopt;
    if ((given && given->count() != count) || !probe.is_plausible()) return std::nullopt;
    std::vector<size_t> widths;
    for (size_t side = 2; side * side <= count && !given; ++side) {
        if (count % side == 0 && count / side <= max_aspect * side) widths.insert(widths.end(), {side, count / side});
    }
    if (given) widths = {size_t(given->width())};
    const double along = probe.step(1), spread = probe.spread();
    const size_t square_side = !widths.empty() && widths.back() * widths.back() == count ? widths.back() : 0;
    std::optional<Reading> best;
    double least = 0;
    for (const size_t width : widths) {
        if (width >= count) continue;
        const bool is_square = width == square_side;
        // Part of a square's row passes for a row, unless the land jumps where it ends.
        if (!is_square && square_side % width == 0 && square_side > 0 && probe.seam(width) <= 3 * along) continue;
        const double down = probe.step(width), rank = down * (is_square ? 0.7 : 1);
        if (!given && !is_square && down > 3 * along) continue;
        if (best && rank >= least) continue;
        least = rank;
        best = {probe.encoding, width, count / width, spread > 0 ? (along + down) / spread : 0};
    }
    return best;
}

std::vector<Encoding> encodings_to_try(SampleFile& file, std::string_view extension, const ReadingHints& hints) {
    if (hints.encoding && is_headerless(*hints.encoding)) return {*hints.encoding};
    if (extension == ".r8") return {Encoding::u8};
    if (extension == ".r32" || extension == ".f32" || extension == ".flt") return {Encoding::f32le, Encoding::f32be};
    if (extension == ".r16" || file.bytes() < 8) return {Encoding::u16le, Encoding::u16be};
    const auto either = [&](Encoding without_sign, Encoding with_sign) {
        const size_t unsigned_leaps = Probe{file, without_sign}.leaps(), signed_leaps = Probe{file, with_sign}.leaps();
        const bool is_surveyed = extension == ".hgt" || extension == ".bil";
        return signed_leaps < unsigned_leaps || (signed_leaps == unsigned_leaps && is_surveyed) ? with_sign
                                                                                                : without_sign;
    };
    return {either(Encoding::u16le, Encoding::i16le), either(Encoding::u16be, Encoding::i16be), Encoding::f32le,
            Encoding::f32be, Encoding::u8};
}

Result<SampleLayout> layout_of(const Reading& reading) {
    if (std::max(reading.width, reading.depth) > size_t(std::numeric_limits<int>::max())) return fail("is too large");
    return SampleLayout{reading.encoding, SampleRect::of_size(int(reading.width), int(reading.depth))};
}

}  // namespace

Result<SampleLayout> work_out_layout(SampleFile& file, std::string_view extension, const ReadingHints& hints) {
    const std::vector<Encoding> encodings = encodings_to_try(file, extension, hints);
    if (hints.size && encodings.size() == 1 && hints.size->count() * sample_bytes(encodings[0]) == file.bytes())
        return SampleLayout{encodings[0], *hints.size};
    std::vector<Reading> readings;
    for (const Encoding encoding : encodings) {
        if (const std::optional<Reading> reading = best_reading({file, encoding}, hints.size))
            readings.push_back(*reading);
    }
    if (readings.empty() && hints.size)
        return fail("has {} bytes, which are not {} x {} samples", file.bytes(), hints.size->width(),
                    hints.size->depth());

    // The first encoding is the one that the user or the file's name implies. It stands unless the data is against it.
    const bool is_implied = encodings.size() <= 2 && !readings.empty() && readings[0].encoding == encodings[0] &&
                            (hints.size || readings[0].width == readings[0].depth);
    const std::optional<Reading> implied = is_implied ? std::optional(readings[0]) : std::nullopt;
    std::erase_if(readings, [](const Reading& reading) { return reading.roughness > noise_roughness; });
    std::ranges::stable_sort(readings, {}, &Reading::rank);
    if (implied && (readings.empty() || implied->rank() <= clear_lead * readings[0].rank())) return layout_of(*implied);
    if (readings.empty())
        return fail("has no header, and its {} bytes look like land in no layout; give --source-size and --encoding",
                    file.bytes());
    if (readings.size() > 1 && readings[1].rank() <= clear_lead * readings[0].rank() &&
        Probe{file, readings[0].encoding}.pairs(0) != Probe{file, readings[1].encoding}.pairs(0))
        return fail("has no header, and could be {} or {}; choose with --encoding", readings[0].name(),
                    readings[1].name());
    return layout_of(readings[0]);
}

}  // namespace fellwalk
