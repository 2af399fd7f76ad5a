// Trunks, branches and stems: tapering tubes along a path.
#pragma once

#include "tools/assets/models/basics.hpp"

namespace fellwalk::modelling {

struct Knot {
    vec3 at;
    float radius_m;  // A limb whose last radius is 0 ends in a point.
};

using Limb = std::vector<Knot>;

struct LimbDetail {
    int sides = 0, segments = 0;  // With none, the limb is left out.
};

struct TrunkShape {
    float height_m, radius_m;
    float flare = 0.5F;     // The share by which it widens at the ground.
    float taper = 0.8F;     // At 1 it is a cone, and below that it stays thick for longer.
    float wander_m = 0.2F;  // From side to side.
};

Limb grow_trunk(const TrunkShape& shape, Random& random);

// It leaves the way that its parent was growing, and wanders over to its end. `girth` is its radius for each metre of
// its length.
Limb grow_branch(const Knot& from, vec3 parent_direction, vec3 to, float girth, Random& random);

// The centre of an upright limb at a height.
vec3 centre_at(const Limb& trunk, float height_m);

// `u_range` is the bark's place across the texture.
ModelPart limb_mesh(const Limb& limb, LimbDetail detail, vec2 u_range, float repeat_m);

}  // namespace fellwalk::modelling
