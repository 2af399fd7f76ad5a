#include "world/sources/diamond_square.hpp"

#include "world/base/maths.hpp"
#include "world/sources/fractal_field.hpp"
#include "world/sources/ground_cover.hpp"

namespace fellwalk {
namespace {

constexpr int ridge_octaves = 6;

class DiamondSquare final : public Source {
public:
    explicit DiamondSquare(const DiamondSquareSettings& settings)
        : settings_(settings),
          shape_{settings.spacing_m, HeightRange::around(settings.seeding_low_m, settings.max_height_m)} {
        if (settings.size_m) shape_.size = GroundPos{*settings.size_m, *settings.size_m};
        // Ridges move apart as they rise, so that more height gives larger mountains and not steeper ones.
        const double relief_m = settings.max_height_m - settings.seeding_low_m;
        ridge_level_ = level_for(1.9 * relief_m + 40, settings.spacing_m);
        ruggedness_ = float(ramp(50.0, 900.0, relief_m));
        climate_ = {.seed = settings.seed,
                    .snow_line_m = float(settings.seeding_low_m + std::max(0.5 * relief_m, 600.0)),
                    .bare_belt_m = float(std::max(0.19 * relief_m, 200.0))};
    }

    const WorldShape& shape() const override { return shape_; }

    Heights heights(int level, const SampleRect& rect) const override {
        const Grid<float> floors = field(0, ridge_level_, 0.3F, 0.5F).sample(level, rect);
        const Grid<float> peaks = mountains(level, rect);
        return Heights::from(rect, [&](int x, int z) {
            // Subdivision can overshoot its seeds; this curve folds it back inside them.
            const double seeded = floors(x, z) / std::sqrt(0.5F + squared(floors(x, z)));
            const double floor_m = mix(settings_.seeding_low_m, settings_.seeding_high_m, 0.5 + 0.5 * seeded);
            return shape_.range.step(mix(floor_m, settings_.max_height_m, double(peaks(x, z))));
        });
    }

    Landscape landscape(int level, const SampleRect& rect) const override {
        return clothe({level, heights(level, rect.grown(1))}, shape_, climate_);
    }

private:
    FractalField field(uint32_t purpose, int top_level, float roughness, float falloff) const {
        return {derive_seed(settings_.seed, purpose), top_level, roughness, falloff};
    }

    // From 0 on valley floors to 1. Each octave is a field folded at zero into a network of crests, and counts
    // for more where the land is already high: Musgrave's ridged multifractal.
    Grid<float> mountains(int level, const SampleRect& rect) const {
        const Grid<float> massifs = field(1, ridge_level_ + 1, 0.4F, 0.4F).sample(level, rect);
        const float crest_width = mix(0.35F, 0.004F, ruggedness_), gain = mix(0.3F, 0.44F, ruggedness_);
        Grid<float> sum(rect);
        float amplitude = 0.62F;
        for (int octave = 0; octave < ridge_octaves; ++octave, amplitude *= gain) {
            const Grid<float> folded = field(10 + octave, ridge_level_ - octave, 0.28F, 0.44F).sample(level, rect);
            for_each_sample(rect, [&](int x, int z) {
                const float from_crest = std::sqrt(squared(folded(x, z)) + squared(crest_width)) - crest_width;
                const float ridge = squared(std::max(0.0F, 1 - from_crest * 1.15F));
                const float weight = octave == 0 ? mix(0.45F, 1.1F, smooth_ramp(-0.7F, 0.4F, massifs(x, z)))
                                                 : std::min(1.0F, 0.03F + 1.6F * sum(x, z));
                sum(x, z) += amplitude * weight * ridge;
            });
        }
        // A soft ceiling, so that no summit is cut flat.
        for (float& height : sum.values()) height /= std::sqrt(std::sqrt(1 + squared(squared(height))));
        return sum;
    }

    DiamondSquareSettings settings_;
    WorldShape shape_;
    Climate climate_;
    int ridge_level_ = 0;
    float ruggedness_ = 0;  // From 0 for rounded hills to 1 for sharp crests.
};

}  // namespace

Result<std::unique_ptr<Source>> make_diamond_square(const DiamondSquareSettings& settings) {
    constexpr double max_peak_m = DiamondSquareSettings::max_peak_m;
    if (settings.seeding_low_m > settings.seeding_high_m)
        return fail("the bottom of the seeding range is above its top");
    const Result<> checked = first_failure({
        check_range("the spacing", settings.spacing_m, min_spacing_m, DiamondSquareSettings::widest_spacing_m),
        check_range("the maximum height", settings.max_height_m, 0, max_peak_m),
        check_range("the top of the seeding range", settings.seeding_high_m, -max_peak_m, settings.max_height_m),
        check_range("the bottom of the seeding range", settings.seeding_low_m, -max_peak_m, settings.seeding_high_m),
        check_range("the size", settings.size_m.value_or(max_coordinate_m), 2 * settings.spacing_m, max_coordinate_m),
    });
    if (!checked) return fail(checked);
    return std::make_unique<DiamondSquare>(settings);
}

}  // namespace fellwalk
