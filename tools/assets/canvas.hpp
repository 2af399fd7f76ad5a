// Square grids whose edges wrap, so that whatever is drawn on them tiles. Plain values, with no shared state.
// Lengths and heights throughout this tool are in canvas cells, and colours are in linear light.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <vector>

namespace fellwalk {

constexpr int texture_size = 512;
constexpr int canvas_size = 2 * texture_size;  // Shapes have hard edges; halving the canvas anti-aliases them.

using Colour = glm::vec3;

// From sRGB components in 0-255.
inline Colour srgb(float red, float green, float blue) {
    const auto decode = [](float v) { return v <= 0.04045F ? v / 12.92F : std::pow((v + 0.055F) / 1.055F, 2.4F); };
    return {decode(red / 255), decode(green / 255), decode(blue / 255)};
}

template <class T, int Size = canvas_size>
class Grid {
public:
    static_assert((Size & (Size - 1)) == 0, "wrapping masks the index");

    T& operator()(int x, int y) { return cells_[index(x, y)]; }
    const T& operator()(int x, int y) const { return cells_[index(x, y)]; }

    T nearest(glm::vec2 p) const { return (*this)(int(std::floor(p.x + 0.5F)), int(std::floor(p.y + 0.5F))); }

private:
    static int index(int x, int y) { return (y & (Size - 1)) * Size + (x & (Size - 1)); }

    std::vector<T> cells_ = std::vector<T>(Size * Size, T(0));
};

using Field = Grid<float>;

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

// Ground seen from above. The highest thing painted on a cell shows, whatever the order of drawing.
struct Canvas {
    Grid<Colour> colour;
    Field height;

    void paint(int x, int y, float new_height, Colour new_colour) {
        if (new_height < height(x, y)) return;
        height(x, y) = new_height;
        colour(x, y) = new_colour;
    }
};

}  // namespace fellwalk
