// Each is a BarkPainter, or makes one.
#pragma once

#include "tools/assets/models/atlas.hpp"

namespace fellwalk::modelling {

struct Furrows {
    vec3 ridge, furrow, lichen;
    float across, along;  // Ridges to a metre, in each direction.
};

BarkPainter furrowed_bark(const Furrows& furrows);
vec3 birch_bark(vec3 at_m);
vec3 cactus_skin(vec3 at_m);

}  // namespace fellwalk::modelling
