// One function for each stock model. Each has its own seed, and gives the same model every time.
#pragma once

#include "world/models/model.hpp"

namespace fellwalk::modelling {

Model make_spruce();
Model make_pine();
Model make_oak();
Model make_birch();
Model make_bush();
Model make_boulder();
Model make_stone();
Model make_cactus();

}  // namespace fellwalk::modelling
