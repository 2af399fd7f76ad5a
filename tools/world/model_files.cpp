#include "tools/world/model_files.hpp"

#include "world/base/files.hpp"
#include "world/models/geometry.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {

Result<ModelFile> read_model(const std::filesystem::path& path, const ModelOptions& options) {
    Result<Bytes> file = read_file(path, max_model_bytes);
    if (!file) return fail(file);
    Result<Model> model = decode_model(*file);
    if (!model) return model.error().within(path.string());
    const Extent extent = extent_of(model->levels.front());
    const float scale = float(options.height_m ? *options.height_m / extent.high.y : options.scale.value_or(1));
    for (std::vector<ModelPart>& level : model->levels) {
        for (ModelPart& part : level) transform_part(part, glm::mat4(glm::mat3(scale)));
    }
    const glm::vec3 size = extent.size() * scale;
    return ModelFile{
        encode_model(*model), {size.x, size.y, size.z}, count_triangles(model->levels.front()), {size.x / 2, size.y}};
}

}  // namespace fellwalk
