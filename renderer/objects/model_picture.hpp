// Small flat pictures of a model, for its sprites and its shadow. They are drawn on the CPU, which is where shadows
// are wanted, and leave every pixel that the model misses transparent.
#pragma once

#include "renderer/scenery.hpp"

namespace fellwalk {

// `to_picture` takes the model's metres to columns, rows and nearness.
Image model_picture(const Model& model, const glm::mat4x3& to_picture, const SampleRect& pixels);

// From the south, after turning it by `yaw_turns`. The cylinder around it fills the picture.
Image side_picture(const ModelShape& shape, float yaw_turns, const SampleRect& pixels);

// The picture at half the size each way. Foliage keeps its density, and takes no colour from its holes.
Image halved_cutout(const Image& picture);

}  // namespace fellwalk
