// Checks that need no golden image: each compares a frame with the tiles, or with the same frame drawn another way.
#pragma once

#include "renderer/frame.hpp"
#include "world/walk.hpp"

namespace fellwalk {

enum class Detector { holes, culling, pops, flicker, ground, walker };
constexpr std::array<const char*, 6> detector_names{"holes", "culling", "pops", "flicker", "ground", "walker"};

struct Capture {
    Camera camera;
    Image picture;
    Grid<float> depth;

    // Of the bound framebuffer.
    static Capture read(const Camera& camera);
};

struct Finding {
    std::string what;
    std::optional<glm::ivec2> pixel;  // Where it is worst.
};

// Pixels that see past land which the tiles say is in the way.
std::optional<Finding> find_holes(const Capture& frame, const TilePyramid& tiles, double view_distance_m);

// Land that is in `unculled` and not in `frame`.
std::optional<Finding> find_lost_land(const Capture& frame, const Capture& unculled);

// `redrawn` is the camera of `before` with the next frame's detail, so all that differs is what the renderer changed.
std::optional<Finding> find_pop(const Capture& before, const Capture& redrawn);

// Between two frames of a still, settled camera.
std::optional<Finding> find_flicker(const Capture& before, const Capture& after);

// Near the camera, dry ground that is not where a player would stand.
std::optional<Finding> find_misplaced_ground(const Capture& frame, const TilePyramid& tiles,
                                             const Outdoors& outdoors = {});

std::optional<Finding> find_buried_walker(const WalkState& walker, const TilePyramid& tiles);

}  // namespace fellwalk
