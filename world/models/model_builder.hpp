// Gathers the pieces that a file holds into a Model that is sound and within the limits.
#pragma once

#include <functional>
#include <map>

#include "world/models/model.hpp"

namespace fellwalk {

class ModelBuilder {
public:
    // The index of the texture with this name. `load` runs only the first time.
    Result<size_t> texture(const std::string& name, const std::function<Result<Image>()>& load);
    Result<size_t> white_texture();

    // Parts of one level that are drawn alike become one. Missing normals are zero. Levels may skip numbers.
    Result<> add(int level, ModelPart part, bool shows_both_sides = false);

    Result<Model> finish() &&;

private:
    std::map<int, std::vector<ModelPart>> levels_;
    std::vector<Image> textures_;
    std::map<std::string, size_t> texture_names_;
    size_t triangles_ = 0, vertices_ = 0, texels_ = 0;
};

}  // namespace fellwalk
