// The stock materials. Each function seeds itself and shares nothing, so any thread may call it.
#pragma once

#include "tools/assets/materials/finish.hpp"

namespace fellwalk::materials {

Painting paint_grass();
Painting paint_earth();
Painting paint_rock();
Painting paint_snow();
Painting paint_sand();
Painting paint_scree();
Painting paint_litter();
Painting paint_heath();
Painting paint_sandstone();

}  // namespace fellwalk::materials
