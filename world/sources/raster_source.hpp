// A finite world whose every sample is in memory.
#pragma once

#include "world/sources/ground_cover.hpp"
#include "world/sources/source.hpp"

namespace fellwalk {

// Beyond the raster, its edge repeats.
class RasterSource final : public Source {
public:
    // Both rasters are level 0, from sample 0,0. With no `weights`, materials and plants follow `climate`.
    RasterSource(const WorldShape& shape, Heights heights, Splat weights = {}, const Climate& climate = {})
        : shape_(shape), heights_(std::move(heights)), weights_(std::move(weights)), climate_(climate) {}

    const WorldShape& shape() const override { return shape_; }

    Heights heights(int level, const SampleRect& rect) const override { return every_nth(heights_, level, rect); }

    Landscape landscape(int level, const SampleRect& rect) const override {
        if (weights_.empty()) return clothe({level, heights(level, rect.grown(1))}, shape_, climate_);
        return {heights(level, rect), {every_nth(weights_, level, rect)}};
    }

private:
    template <class T>
    static Grid<T> every_nth(const Grid<T>& raster, int level, const SampleRect& rect) {
        return Grid<T>::from(rect, [&](int x, int z) { return raster.clamped(x << level, z << level); });
    }

    WorldShape shape_;
    Heights heights_;
    Splat weights_;
    Climate climate_;
};

}  // namespace fellwalk
