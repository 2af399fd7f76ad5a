// What a world looks like, apart from its tiles: the materials of terrain, sky and water, the time of day, and the
// catalogue of objects. Pictures and models are assets, named by the hash of their file.
#pragma once

#include <optional>
#include <string>

#include "world/base/hash.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

constexpr size_t max_materials = 4 * size_t{max_splat_images};

// Two PNG files that tile. Either may be absent.
struct Surface {
    std::optional<Hash> image;    // sRGB colour, with the height of the grain in A.
    std::optional<Hash> normals;  // R points right and G up, as OpenGL has it, with roughness in A.

    bool operator==(const Surface&) const = default;
};

struct TerrainMaterial {
    std::string name;
    Surface surface;
    Rgba mean{128, 128, 128, 255};  // It stands in until the image arrives, and colours maps.
    double repeat_m = 4;
    double mottle = 0.2;  // From 0 to 1: how far the colour drifts over large distances.
    double grass = 0;     // From 0 to 1: how thickly blades grow on it.

    bool operator==(const TerrainMaterial&) const = default;
};

// An upright cylinder around an object's foot. With no radius, walkers pass through.
struct Collider {
    double radius_m = 0, height_m = 0;

    bool operator==(const Collider&) const = default;
};

struct ObjectKind {
    uint16_t id = 0;
    std::string name;
    Hash model;  // A GLB file.
    Collider collider;
    bool natural = false;  // Like a tree or a stone: each one differs a little in size and shade.

    bool operator==(const ObjectKind&) const = default;
};

struct Outdoors {
    std::vector<TerrainMaterial> materials;  // In the order of their weights. Never empty.
    Surface sky;                             // An image is a panorama, which replaces the scattering sky.
    Surface water;                           // An image tints the surface, and normals replace the ripples.
    Rgba water_colour{22, 66, 84, 255};      // Of deep water, in sRGB.
    std::optional<double> sea_level_m;
    double clouds = 0.4;  // The share of the sky that they cover.

    double hour = 15.5;       // The time of day at `hour_set_ms`.
    int64_t hour_set_ms = 0;  // Since 1970, by the server's clock.
    double day_minutes = 0;   // How long a day lasts. At 0 the sun stands still.

    std::vector<ObjectKind> catalogue;  // In order of id.

    TerrainForm terrain = TerrainForm::images;  // For clients that do not choose.

    // From 0 to 24.
    double hour_at(int64_t server_time_ms) const;
    // Null for an id that the catalogue lacks.
    const ObjectKind* find_kind(uint16_t id) const;

    bool operator==(const Outdoors&) const = default;
};

}  // namespace fellwalk
