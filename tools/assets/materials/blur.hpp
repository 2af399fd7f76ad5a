// A wrapping blur whose cost does not depend on its radius.
#pragma once

#include "tools/assets/materials/canvas.hpp"

namespace fellwalk::materials {

template <class T, int Size>
Tiling<T, Size> box_blur(const Tiling<T, Size>& source, int radius) {
    Tiling<T, Size> across;
    for (int y = 0; y < Size; ++y) {
        T sum(0);
        for (int x = -radius; x <= radius; ++x) sum += source(x, y);
        for (int x = 0; x < Size; ++x) {
            across(x, y) = sum / float((2 * radius + 1) * (2 * radius + 1));
            sum += source(x + radius + 1, y) - source(x - radius, y);
        }
    }
    // Columns advance a whole row at a time, which keeps memory access in order.
    Tiling<T, Size> result;
    for (int y = -radius; y <= radius; ++y) {
        for (int x = 0; x < Size; ++x) result(x, 0) += across(x, y);
    }
    for (int y = 1; y < Size; ++y) {
        for (int x = 0; x < Size; ++x) {
            result(x, y) = result(x, y - 1) + across(x, y + radius) - across(x, y - radius - 1);
        }
    }
    return result;
}

// Two boxes make a tent, which is round enough to leave no square halos.
template <class T, int Size>
Tiling<T, Size> blur(const Tiling<T, Size>& source, int radius) {
    return box_blur(box_blur(source, radius), radius);
}

}  // namespace fellwalk::materials
