// A map of generated land, straight from its generator, with no world made.
#pragma once

#include "world/sources/generators.hpp"

namespace fellwalk {

// One whole landmass, or all of a finite world.
Area preview_area(const WorldShape& shape);

// `size_px` along its longer side. The time that it takes grows with the pixels, and with the landmasses in the area.
Image draw_preview(const Source& source, const Area& area, int size_px);

// Of `preview_area`. At 256 pixels it takes a fraction of a second, so a menu should still call it on a worker.
Result<Image> draw_preview(const GeneratorChoice& choice, int size_px = 256);

}  // namespace fellwalk
