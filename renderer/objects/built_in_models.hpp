// The shapes that the renderer needs whatever a world's catalogue holds.
#pragma once

#include <memory>

#include "world/models/model.hpp"

namespace fellwalk {

// Stands in for an object that is unknown or broken.
std::shared_ptr<const Model> marker_model();

// White and rounded, from -1 to 1 each way. Figures are made of it.
std::shared_ptr<const Model> limb_model();

}  // namespace fellwalk
