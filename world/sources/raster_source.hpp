// A finite world whose every sample is in memory.
#pragma once

#include "world/sources/ground_cover.hpp"
#include "world/sources/source.hpp"

namespace fellwalk {

// Beyond the raster, its edge repeats.
class RasterSource final : public Source {
public:
    // Both rasters are level 0, from sample 0,0. With no `weights`, the materials follow `climate`.
    RasterSource(const WorldShape& shape, Heights heights, Splat weights = {}, const Climate& climate = {})
        : shape_(shape), heights_(std::move(heights)), weights_(std::move(weights)), climate_(climate) {}

    const WorldShape& shape() const override { return shape_; }

    Heights heights(int level, const SampleRect& rect) const override { return every_nth(heights_, level, rect); }

    Splat splat(TileKey key, const Heights& around) const override {
        return weights_.empty() ? paint_ground_cover(key, around, shape_, climate_)
                                : every_nth(weights_, key.level, key.samples());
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
