// A plant's one texture: a strip of bark down the left, and a sprite of foliage for each level of detail.
#pragma once

#include <functional>

#include "tools/assets/models/basics.hpp"

namespace fellwalk::modelling {

// Bark goes half way round a limb and is mirrored. It keeps a margin, so that distant limbs take no holes from sprites.
constexpr float bark_left = 0.04F, bark_right = 0.21F;

// A card runs from its stalk at (-1, 0) to its tip at (1, 0). This is its outline, anticlockwise from the stalk.
constexpr std::array<vec2, 6> card_outline{{{-1, 0}, {-0.5F, -1}, {0.5F, -1}, {1, 0}, {0.5F, 1}, {-0.5F, 1}}};

vec2 card_uv(int level, vec2 on_card);

// The picture on a card, painted in metres from its centre. Later strokes cover earlier ones.
class Sprite {
public:
    Sprite(int level, vec2 half_size_m);

    vec2 half_size_m() const { return half_size_m_; }
    // How far inside the card's outline a point lies.
    float depth_m(vec2 at) const;

    void stroke(vec2 from, vec2 to, float width_m, vec3 colour);
    // Pointed at both ends, and with one half a little darker, as if folded along its rib.
    void leaf(vec2 stalk, vec2 tip, float width_m, int lobes, vec3 colour);

    vec3 mean_colour() const;
    // Scaled to the mean colour, which also fills the holes, so that filtering leaves no dark fringe.
    void paste_into(Image& atlas, vec3 mean) const;

private:
    // Calls visit(sample, along, across) near a line: along runs from 0 to 1, and across is in metres.
    template <class Visit>
    void for_each_near(vec2 from, vec2 to, float reach_m, const Visit& visit);

    SampleRect cell_;
    vec2 half_size_m_;
    Grid<glm::vec4> samples_;  // Four to a texel.
};

// The colour at a point on a ring that is 1 m wide and 4 m round, so that noise of that point tiles along a limb.
// x runs across the grain, and y and z along it.
using BarkPainter = std::function<vec3(vec3 at_m)>;

Image paint_bark(const BarkPainter& bark, int width, int height);

// Every sprite takes the mean colour of the first, so that the levels match.
Image paint_atlas(const BarkPainter& bark, std::span<const Sprite> sprites);

}  // namespace fellwalk::modelling
