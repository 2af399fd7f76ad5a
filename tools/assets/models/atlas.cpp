#include "tools/assets/models/atlas.hpp"

namespace fellwalk::modelling {
namespace {

constexpr int atlas_side = 512, bark_width = 128;
constexpr std::array<SampleRect, level_count> cells{{{136, 4, 503, 323}, {144, 332, 319, 499}, {336, 340, 495, 491}}};

vec2 size_of(const SampleRect& rect) {
    return {rect.width(), rect.depth()};
}

}  // namespace

vec2 card_uv(int level, vec2 on_card) {
    const SampleRect& cell = cells[level];
    return (vec2(cell.west, cell.north) + (on_card + 1.0F) / 2.0F * size_of(cell)) / float(atlas_side);
}

Sprite::Sprite(int level, vec2 half_size_m)
    : cell_(cells[level]),
      half_size_m_(half_size_m),
      samples_(SampleRect::of_size(2 * cell_.width(), 2 * cell_.depth()), glm::vec4(0)) {}

float Sprite::depth_m(vec2 at) const {
    float depth = half_size_m_.y;
    for (size_t corner = 0; corner < card_outline.size(); ++corner) {
        const vec2 from = card_outline[corner] * half_size_m_;
        const vec2 edge = glm::normalize(card_outline[(corner + 1) % card_outline.size()] * half_size_m_ - from);
        depth = std::min(depth, glm::dot(vec2(-edge.y, edge.x), at - from));
    }
    return depth;
}

template <class Visit>
void Sprite::for_each_near(vec2 from, vec2 to, float reach_m, const Visit& visit) {
    if (std::min(depth_m(from), depth_m(to)) < reach_m / 2) return;  // The card's edge would cut it.
    const vec2 samples_per_m = size_of(cell_) / half_size_m_;
    const glm::ivec2 first((glm::min(from, to) - reach_m + half_size_m_) * samples_per_m);
    const glm::ivec2 last((glm::max(from, to) + reach_m + half_size_m_) * samples_per_m);
    const float length_m = glm::distance(from, to);
    const vec2 axis = (to - from) / length_m;
    for_each_sample(samples_.rect().overlap({first.x, first.y, last.x, last.y}), [&](int x, int y) {
        const vec2 offset = (vec2(x, y) + 0.5F) / samples_per_m - half_size_m_ - from;
        const float along = glm::dot(offset, axis) / length_m;
        if (along >= 0 && along <= 1) visit(samples_(x, y), along, offset.y * axis.x - offset.x * axis.y);
    });
}

void Sprite::stroke(vec2 from, vec2 to, float width_m, vec3 colour) {
    for_each_near(from, to, width_m / 2, [&](glm::vec4& sample, float /*along*/, float across_m) {
        if (std::abs(across_m) < width_m / 2) sample = {colour, 1};
    });
}

void Sprite::leaf(vec2 stalk, vec2 tip, float width_m, int lobes, vec3 colour) {
    for_each_near(stalk, tip, width_m / 2, [&](glm::vec4& sample, float along, float across_m) {
        const float bays = 1 - 0.3F * squared(std::sin(along * pi * float(lobes)));
        const float half_width_m = width_m / 2 * std::pow(4 * along * (1 - along), 0.7F) * bays;
        if (std::abs(across_m) < half_width_m) sample = {colour * (across_m > 0 ? 1.0F : 0.84F), 1};
    });
}

vec3 Sprite::mean_colour() const {
    glm::dvec4 sum(0);
    for (const glm::vec4& sample : samples_.values()) sum += sample;
    return glm::dvec3(sum) / sum.a;
}

void Sprite::paste_into(Image& atlas, vec3 mean) const {
    const vec3 gain = mean / mean_colour();
    for_each_sample(cell_, [&](int column, int row) {
        const int x = 2 * (column - cell_.west), y = 2 * (row - cell_.north);
        const glm::vec4 sum = samples_(x, y) + samples_(x + 1, y) + samples_(x, y + 1) + samples_(x + 1, y + 1);
        if (sum.a > 0) atlas(column, row) = texel(vec3(sum) / sum.a * gain, sum.a / 4);
    });
}

Image paint_bark(const BarkPainter& bark, int width, int height) {
    return Image::from(SampleRect::of_size(width, height), [&](int x, int y) {
        const vec2 round = unit_vector(2 * pi * float(y) / float(height)) * (2 / pi);
        return texel(bark({(float(x) + 0.5F) / float(width), round}));
    });
}

Image paint_atlas(const BarkPainter& bark, std::span<const Sprite> sprites) {
    const vec3 mean = sprites.front().mean_colour();
    Image atlas(SampleRect::of_size(atlas_side, atlas_side), texel(mean, 0));
    atlas.paste(paint_bark(bark, bark_width, atlas_side));
    for (const Sprite& sprite : sprites) sprite.paste_into(atlas, mean);
    return atlas;
}

}  // namespace fellwalk::modelling
