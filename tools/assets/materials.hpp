// The four ground textures. Each function seeds itself and shares nothing, so any thread may call it.
#pragma once

#include "tools/assets/finish.hpp"

namespace fellwalk {

Texture make_grass();  // Drawn for a repeat of 4 m.
Texture make_earth();  // 4 m.
Texture make_rock();   // 16 m.
Texture make_snow();   // 8 m.

}  // namespace fellwalk
