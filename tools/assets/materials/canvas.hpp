// Square grids whose edges wrap, so that whatever is drawn on them tiles. Plain values, with no shared state.
// Lengths and heights throughout this folder are in canvas cells, and colours are in linear light.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <vector>

#include "world/base/maths.hpp"
#include "world/base/srgb.hpp"

namespace fellwalk::materials {

constexpr int texture_size = 512;
constexpr int canvas_size = 2 * texture_size;  // Shapes have hard edges; halving the canvas anti-aliases them.

using Colour = glm::vec3;

// From sRGB components in 0-255.
inline Colour srgb(float red, float green, float blue) {
    return {srgb_to_linear(red / 255), srgb_to_linear(green / 255), srgb_to_linear(blue / 255)};
}

template <class T, int Size = canvas_size>
class Tiling {
public:
    static_assert((Size & (Size - 1)) == 0, "wrapping masks the index");

    T& operator()(int x, int y) { return cells_[index(x, y)]; }
    const T& operator()(int x, int y) const { return cells_[index(x, y)]; }

    const T& nearest(glm::vec2 p) const { return (*this)(int(std::floor(p.x + 0.5F)), int(std::floor(p.y + 0.5F))); }

    T between(glm::vec2 p) const {
        const glm::ivec2 cell(glm::floor(p));
        const glm::vec2 t = glm::fract(p);
        const auto in_row = [&](int y) { return mix((*this)(cell.x, y), (*this)(cell.x + 1, y), t.x); };
        return mix(in_row(cell.y), in_row(cell.y + 1), t.y);
    }

private:
    static int index(int x, int y) { return (y & (Size - 1)) * Size + (x & (Size - 1)); }

    std::vector<T> cells_ = std::vector<T>(size_t{Size} * Size, T{});
};

using Field = Tiling<float>;

template <int Size = canvas_size, class Visit>
void for_each_cell(const Visit& visit) {
    for (int y = 0; y < Size; ++y) {
        for (int x = 0; x < Size; ++x) visit(x, y);
    }
}

// Visits a square of cells that covers the disc, passing each cell's offset from the centre too.
template <class Visit>
void for_each_cell_near(glm::vec2 centre, float radius, const Visit& visit) {
    const glm::ivec2 first(glm::ceil(centre - radius));
    const glm::ivec2 last(glm::floor(centre + radius));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) visit(x, y, glm::vec2(x, y) - centre);
    }
}

// Ground seen from above, or a cliff from the front. The highest thing painted on a cell shows, in any order.
struct Canvas {
    Tiling<Colour> colour;
    Field height;
    Field polish;  // From 0 to 1: how much smoother than the rest of the material.

    void paint(int x, int y, float new_height, Colour new_colour, float new_polish = 0) {
        if (new_height < height(x, y)) return;
        height(x, y) = new_height;
        colour(x, y) = new_colour;
        polish(x, y) = new_polish;
    }

    // Covers a share of what is there, as dust or lichen does.
    void stain(int x, int y, Colour new_colour, float share) {
        colour(x, y) = glm::mix(colour(x, y), new_colour, share);
    }
};

}  // namespace fellwalk::materials
