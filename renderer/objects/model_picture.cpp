#include "renderer/objects/model_picture.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

// Ten times what the largest model takes, unless it was made to stall the client.
constexpr size_t max_pixels_tried = 10'000'000;

glm::vec4 vector_of(Rgba pixel) {
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

Rgba pixel_of(glm::vec3 colour, float alpha) {
    return {uint8_t(colour.r), uint8_t(colour.g), uint8_t(colour.b), uint8_t(alpha)};
}

Rgba texel_at(const Image& texture, glm::vec2 uv) {
    const glm::vec2 place = glm::fract(uv) * glm::vec2(texture.rect().width(), texture.rect().depth());
    return texture.clamped(int(place.x), int(place.y));
}

struct Easel {
    Image picture;
    Grid<float> nearness;
    size_t pixels_tried = 0;

    void draw(const std::array<const ModelVertex*, 3>& corners, const glm::mat4x3& to_picture, const Image& texture,
              bool is_foliage) {
        glm::mat3 places, colours;
        glm::mat3x2 uvs;
        for (int corner = 0; corner < 3; ++corner) {
            places[corner] = to_picture * glm::vec4(glm::make_vec3(corners[corner]->position.data()), 1);
            colours[corner] = vector_of(corners[corner]->colour) / 255.0F;
            uvs[corner] = glm::make_vec2(corners[corner]->uv.data());
        }
        const glm::mat3 on_picture(glm::vec3(glm::vec2(places[0]), 1), glm::vec3(glm::vec2(places[1]), 1),
                                   glm::vec3(glm::vec2(places[2]), 1));
        if (std::abs(glm::determinant(on_picture)) < 1e-3F) return;
        const glm::mat3 to_shares = glm::inverse(on_picture);
        const glm::ivec2 low = glm::min(glm::min(places[0], places[1]), places[2]),
                         high = glm::max(glm::max(places[0], places[1]), places[2]);
        const SampleRect around = picture.rect().overlap({low.x, low.y, high.x, high.y});
        if ((pixels_tried += around.count()) > max_pixels_tried) return;
        for_each_sample(around, [&](int x, int y) {
            const glm::vec3 shares = to_shares * glm::vec3(float(x) + 0.5F, float(y) + 0.5F, 1);
            if (shares.x < 0 || shares.y < 0 || shares.z < 0 || (places * shares).z <= nearness(x, y)) return;
            const Rgba texel = texel_at(texture, uvs * shares);
            if (is_foliage && texel[3] < 128) return;
            nearness(x, y) = (places * shares).z;
            picture(x, y) = pixel_of(glm::min(glm::vec3(vector_of(texel)) * (colours * shares), 255.0F), 255);
        });
    }
};

}  // namespace

Image model_picture(const Model& model, const glm::mat4x3& to_picture, const SampleRect& pixels) {
    Easel easel{Image(pixels), Grid<float>(pixels, -1e30F)};
    for (const ModelPart& part : model.levels.front()) {
        for (size_t first = 0; first + 2 < part.indices.size(); first += 3) {
            const auto corner = [&](size_t which) { return &part.vertices[part.indices[first + which]]; };
            easel.draw({corner(0), corner(1), corner(2)}, to_picture, model.textures[part.texture], part.is_foliage);
        }
    }
    return std::move(easel.picture);
}

Image side_picture(const ModelShape& shape, float yaw_turns, const SampleRect& pixels) {
    const float across = float(pixels.width()) / (2 * shape.radius_m),
                down = float(pixels.depth()) / (shape.high_m - shape.low_m);
    const float cosine = std::cos(glm::two_pi<float>() * yaw_turns), sine = std::sin(glm::two_pi<float>() * yaw_turns);
    const glm::vec3 foot(float(pixels.west) + across * shape.radius_m, float(pixels.north) + down * shape.high_m, 0);
    return model_picture(*shape.model, {{across * cosine, 0, -sine}, {0, -down, 0}, {across * sine, 0, cosine}, foot},
                         pixels);
}

Image halved_cutout(const Image& picture) {
    constexpr float thickening = 1.12F;  // Averaging alone would thin foliage out, one level after another.
    const SampleRect& rect = picture.rect();
    return Image::from(SampleRect::of_size(std::max(1, rect.width() / 2), std::max(1, rect.depth() / 2)),
                       [&](int x, int y) {
                           glm::vec3 colour(0);
                           float weights = 0, alphas = 0;
                           for_each_sample({2 * x, 2 * y, 2 * x + 1, 2 * y + 1}, [&](int column, int row) {
                               const glm::vec4 pixel = vector_of(picture.clamped(column, row));
                               colour += glm::vec3(pixel) * (pixel.a + 1);
                               weights += pixel.a + 1;
                               alphas += pixel.a;
                           });
                           return pixel_of(colour / weights + 0.49F, std::min(255.0F, thickening * alphas / 4));
                       });
}

}  // namespace fellwalk
