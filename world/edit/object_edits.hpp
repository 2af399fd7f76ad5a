// The edits that change what stands on the land. Each object takes one cell, and stands in its middle.
#pragma once

#include "world/edit/names.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

// About each axis, anticlockwise seen from its tip. Each is rounded to the nearest step of the objects image.
struct Turns {
    std::optional<double> y_degrees, x_degrees, z_degrees;
};

// It replaces whatever stands in the cell. A turn that is left out is 0.
struct PlaceObject {
    GroundPos at;
    Label kind;
    Turns turns;
};

// Acts on the nearest object within the radius. A turn that is left out stays as it is.
struct TurnObject {
    GroundPos at;
    double radius_m = 2;
    Turns turns;
    double by_degrees = 0;  // Added to the turn about y.
};

// Evenly, with random headings, on free cells that are neither under water nor steep. The same seed gives the same
// spots wherever the circle lies, so circles that overlap plant no thicker.
struct ScatterObjects {
    GroundPos at;
    double radius_m = 0;
    Label kind;
    double per_hectare = 200;
    uint32_t seed = 0;
};

// One in every cell.
inline double most_per_hectare(const WorldShape& shape) {
    return 10'000 / (shape.spacing_m * shape.spacing_m);
}

// It always takes in the cell under `at`.
struct RemoveObjects {
    GroundPos at;
    double radius_m = 0;
    std::optional<Label> kind;  // The default is every kind.
};

// On the wire a number need only be finite. check_edit then says what is wrong with it.
template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, double& number) {
    return stream.real(number, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Turns& turns) {
    return stream.optional(turns.y_degrees) && stream.optional(turns.x_degrees) && stream.optional(turns.z_degrees);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, PlaceObject& edit) {
    return serialize(stream, edit.at) && serialize(stream, edit.kind) && serialize(stream, edit.turns);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, TurnObject& edit) {
    return serialize(stream, edit.at) && serialize(stream, edit.radius_m) && serialize(stream, edit.turns) &&
           serialize(stream, edit.by_degrees);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ScatterObjects& edit) {
    return serialize(stream, edit.at) && serialize(stream, edit.radius_m) && serialize(stream, edit.kind) &&
           serialize(stream, edit.per_hectare) && stream.integer(edit.seed);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, RemoveObjects& edit) {
    return serialize(stream, edit.at) && serialize(stream, edit.radius_m) && stream.optional(edit.kind);
}

}  // namespace fellwalk
