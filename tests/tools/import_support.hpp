// Small maps in files of each kind, and ways to see what became of them.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/base/png.hpp"

namespace fellwalk {

struct Importer : Terminal {
    // Makes w.fell afresh, and returns what the tool said.
    std::string import(const std::string& arguments) const {
        return ok("rm -f w.fell; fellwalk-world import w.fell " + arguments);
    }

    std::string refused(const std::string& arguments) const {
        return refusal("rm -f w.fell; fellwalk-world import w.fell " + arguments);
    }

    nlohmann::json info() const { return nlohmann::json::parse(ok("fellwalk-world info w.fell --json")); }

    // Every sample of w.fell, in metres, row by row.
    std::vector<double> heights_m(const std::string& options = "") const {
        const std::string said = ok("fellwalk-world export w.fell all.r16 " + options);
        const std::string range = said.substr(said.find("--source-range=") + 15);
        const double low_m = std::stod(range), high_m = std::stod(range.substr(range.find(',') + 1));
        const Bytes bytes = must(read_file(folder / "all.r16", 1 << 28));
        std::vector<double> all(bytes.size() / 2);
        for (size_t at = 0; at < all.size(); ++at)
            all[at] = low_m + (bytes[2 * at] + 256 * bytes[2 * at + 1]) * ((high_m - low_m) / 65'535);
        return all;
    }

    // The most that w.fell differs from `expected_m`.
    double worst_error_m(const Grid<double>& expected_m) const {
        const std::vector<double> found_m = heights_m();
        REQUIRE(found_m.size() == expected_m.values().size());
        double worst_m = 0;
        for (size_t at = 0; at < found_m.size(); ++at)
            worst_m = std::max(worst_m, std::abs(found_m[at] - expected_m.values()[at]));
        return worst_m;
    }

    void write_grid(const std::string& name, const Grid<double>& heights,
                    const std::string& place = "xllcorner 0\nyllcorner 0\ncellsize 1") const {
        std::string text =
            fmt::format("ncols {}\nnrows {}\n{}\n", heights.rect().width(), heights.rect().depth(), place);
        for_each_sample(heights.rect(), [&](int x, int z) {
            text += fmt::format("{}{}", heights(x, z), x == heights.rect().east ? '\n' : ' ');
        });
        must(write_file(folder / name, text));
    }
};

// Whole metres, from about 500 to 1,100, and alike in no two directions.
inline Grid<double> hills(const SampleRect& rect) {
    return Grid<double>::from(rect, [](int x, int z) {
        return std::round(700 + 150 * std::sin(x / 17.0) * std::cos(z / 23.0) + x + 0.5 * z);
    });
}

}  // namespace fellwalk
