#include "client/app/materials.hpp"

#include <stb_image.h>

#include <cstring>

#include "client/app/window.hpp"
#include "world/sources/ground_cover.hpp"

namespace fellwalk {

Result<Image> load_picture(const std::filesystem::path& file) {
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load(file.string().c_str(), &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free);
    if (!pixels) return fail("{}: {}", file.string(), stbi_failure_reason());
    Image image(SampleRect::of_size(width, height));
    std::memcpy(image.values().data(), pixels.get(), image.values().size_bytes());
    return image;
}

Result<std::vector<Material>> load_stock_materials() {
    std::vector<Material> materials{{.repeat_m = 4, .mottle = {0.46F, 0.24F, 0.26F}},
                                    {.repeat_m = 4, .mottle = {0.24F, 0.2F, 0.14F}},
                                    {.repeat_m = 16, .mottle = {0.34F, 0.3F, 0.24F}},
                                    {.repeat_m = 8, .mottle = {0.04F, 0.03F, 0.02F}}};
    for (size_t index = 0; index < materials.size(); ++index) {
        Result<Image> colour =
            load_picture(data_folder() / "assets/materials" / fmt::format("{}.png", stock_material_names[index]));
        if (!colour) return fail(colour);
        materials[index].colour = std::move(*colour);
    }
    return materials;
}

}  // namespace fellwalk
