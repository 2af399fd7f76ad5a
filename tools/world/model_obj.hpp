// A Wavefront OBJ file, with its MTL files, as a Model of one level.
#pragma once

#include "tools/world/model_folder.hpp"
#include "world/models/model.hpp"

namespace fellwalk {

Result<Model> read_obj(const std::string& text, ModelFolder& folder);

}  // namespace fellwalk
