// Rectangles of samples, and values laid out over them. Rows run east, and follow one another southward.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstring>
#include <span>
#include <vector>

namespace fellwalk {

// Both ends are included, since neighbouring tiles share their edge.
struct SampleRect {
    int west = 0, north = 0, east = -1, south = -1;

    static constexpr SampleRect of_size(int width, int depth) { return {0, 0, width - 1, depth - 1}; }

    constexpr int width() const { return east - west + 1; }
    constexpr int depth() const { return south - north + 1; }
    constexpr bool empty() const { return east < west || south < north; }
    constexpr size_t count() const { return empty() ? 0 : size_t(width()) * size_t(depth()); }
    constexpr bool contains(int x, int z) const { return x >= west && x <= east && z >= north && z <= south; }
    constexpr SampleRect grown(int by) const { return {west - by, north - by, east + by, south + by}; }

    // The samples one level up that enclose these.
    constexpr SampleRect halved() const { return {west >> 1, north >> 1, (east + 1) >> 1, (south + 1) >> 1}; }

    constexpr SampleRect overlap(const SampleRect& other) const {
        return {std::max(west, other.west), std::max(north, other.north), std::min(east, other.east),
                std::min(south, other.south)};
    }

    // The least rectangle that holds both.
    constexpr SampleRect united(const SampleRect& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {std::min(west, other.west), std::min(north, other.north), std::max(east, other.east),
                std::max(south, other.south)};
    }

    bool operator==(const SampleRect&) const = default;
};

// Calls visit(x, z) for each sample, in storage order.
template <class Visit>
void for_each_sample(const SampleRect& rect, Visit&& visit) {
    for (int z = rect.north; z <= rect.south; ++z) {
        for (int x = rect.west; x <= rect.east; ++x) visit(x, z);
    }
}

template <class T>
class Grid {
public:
    Grid() = default;
    explicit Grid(const SampleRect& rect, const T& fill = {}) : rect_(rect), values_(rect.count(), fill) {}

    // The grid of value_at(x, z).
    template <class ValueAt>
    static Grid from(const SampleRect& rect, ValueAt&& value_at) {
        Grid grid(rect);
        T* next = grid.values_.data();
        for_each_sample(rect, [&](int x, int z) { *next++ = value_at(x, z); });
        return grid;
    }

    const SampleRect& rect() const { return rect_; }
    bool empty() const { return values_.empty(); }
    std::span<T> values() { return values_; }
    std::span<const T> values() const { return values_; }

    T& operator()(int x, int z) { return values_[index(x, z)]; }
    const T& operator()(int x, int z) const { return values_[index(x, z)]; }

    // The nearest sample, wherever (x, z) lies.
    const T& clamped(int x, int z) const {
        return (*this)(std::clamp(x, rect_.west, rect_.east), std::clamp(z, rect_.north, rect_.south));
    }

    // Copies the samples that both grids cover.
    void paste(const Grid& source) {
        const SampleRect shared = rect_.overlap(source.rect_);
        if (shared.empty()) return;
        for (int z = shared.north; z <= shared.south; ++z) {
            std::copy_n(&source(shared.west, z), shared.width(), &(*this)(shared.west, z));
        }
    }

    Grid cropped(const SampleRect& rect) const {
        Grid part(rect);
        part.paste(*this);
        return part;
    }

    // By bytes, which is many times faster than by values for pixels.
    bool operator==(const Grid& other) const {
        static_assert(std::has_unique_object_representations_v<T>);
        return rect_ == other.rect_ &&
               (empty() || std::memcmp(values_.data(), other.values_.data(), values().size_bytes()) == 0);
    }

private:
    ptrdiff_t index(int x, int z) const {
        assert(rect_.contains(x, z));
        return ptrdiff_t(z - rect_.north) * rect_.width() + (x - rect_.west);
    }

    SampleRect rect_;
    std::vector<T> values_;
};

// Encloses the samples at which two grids over one rectangle differ.
template <class T>
SampleRect changed_samples(const Grid<T>& before, const Grid<T>& after) {
    const SampleRect& rect = before.rect();
    SampleRect changed;
    for (int z = rect.north; z <= rect.south; ++z) {
        if (std::memcmp(&before(rect.west, z), &after(rect.west, z), rect.width() * sizeof(T)) == 0) continue;
        for (int x = rect.west; x <= rect.east; ++x) {
            if (before(x, z) != after(x, z)) changed = changed.united({x, z, x, z});
        }
    }
    return changed;
}

}  // namespace fellwalk
