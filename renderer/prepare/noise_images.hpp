// The pictures that the renderer makes for itself. Each tiles.
#pragma once

#include <glm/glm.hpp>

#include "world/base/png.hpp"

namespace fellwalk {

// Fractal noise in R and in G.
Image make_mottle();

// Thickness in R, and how it rises eastward in G and southward in B.
Image make_clouds();

// A normal map of small waves.
Image make_ripples();

// Four numbers from 0 up to 1, the same for the same arguments.
glm::vec4 luck_at(int x, int z, uint32_t purpose);

}  // namespace fellwalk
