#include "world/edit/planting.hpp"

#include "world/base/maths.hpp"
#include "world/sources/fractal_field.hpp"
#include "world/tiles/objects.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr double max_planted_slope = 0.9;

// In steps of a full turn.
uint8_t turn_of(double degrees, int steps) {
    return uint8_t(std::lround(degrees / 360 * steps) & (steps - 1));
}

Placement turned(Placement object, const Turns& turns) {
    if (turns.y_degrees) object.y_turn = turn_of(*turns.y_degrees, Placement::y_steps);
    if (turns.x_degrees) object.x_turn = turn_of(*turns.x_degrees, Placement::tilt_steps);
    if (turns.z_degrees) object.z_turn = turn_of(*turns.z_degrees, Placement::tilt_steps);
    return object;
}

// The objects in and around a circle, which always holds the cell under its centre.
struct Plot {
    GroundPos centre;
    double radius_m, spacing_m;
    SampleRect centre_cell;
    Grid<Rgba> objects;

    double distance_to(int x, int z) const {
        return centre_cell.contains(x, z) ? 0 : distance_m(centre, middle_of_cell(x, z, spacing_m));
    }

    bool holds(int x, int z) const { return objects.rect().contains(x, z) && distance_to(x, z) <= radius_m; }
};

Result<Plot> open_plot(Canvas& canvas, GroundPos centre, double radius_m) {
    const SampleRect cells = canvas.cells_over(Area::around(centre, radius_m));
    const bool is_inside = canvas.shape().extent().contains(centre);
    return canvas.prepare(corners_of(cells)).map([&] {
        return Plot{centre, radius_m, canvas.shape().spacing_m,
                    is_inside ? canvas.cells_over(Area::around(centre, 0)) : SampleRect{}, canvas.objects(cells)};
    });
}

class Soil {
public:
    Soil(const Canvas& canvas, const SampleRect& cells)
        : canvas_(canvas), heights_(canvas.heights(corners_of(cells))), water_(canvas.water(corners_of(cells))) {}

    bool is_dry_and_gentle(int x, int z) const {
        const WorldShape& shape = canvas_.shape();
        const SurfacePoint ground = surface_at(heights_, x + 0.5, z + 0.5);
        const double steepest = max_planted_slope * shape.spacing_m / shape.range.step_m;
        const std::optional<double> sea_m = canvas_.outdoors().sea_level_m;
        return squared(ground.rise_east) + squared(ground.rise_south) <= squared(steepest) &&
               water_surface_at(water_, x + 0.5, z + 0.5).value_or(0) <= ground.height &&
               (!sea_m || *sea_m <= shape.range.metres(ground.height));
    }

private:
    const Canvas& canvas_;
    Heights heights_, water_;
};

}  // namespace

Result<> apply(Canvas& canvas, const PlaceObject& edit) {
    const Result<uint16_t> id = find_object_id(edit.kind, canvas.outdoors());
    if (!id) return fail(id);
    return open_plot(canvas, edit.at, 0).map([&](const Plot& plot) {
        canvas.set_objects(Grid<Rgba>(plot.centre_cell, turned({*id}, edit.turns).pixel()));
    });
}

Result<> apply(Canvas& canvas, const TurnObject& edit) {
    const Result<Plot> plot = open_plot(canvas, edit.at, edit.radius_m);
    if (!plot) return fail(plot);
    SampleRect nearest;
    for_each_sample(plot->objects.rect(), [&](int x, int z) {
        if (Placement::of(plot->objects(x, z)).id == 0 || !plot->holds(x, z)) return;
        if (nearest.empty() || plot->distance_to(x, z) < plot->distance_to(nearest.west, nearest.north))
            nearest = {x, z, x, z};
    });
    if (nearest.empty())
        return fail("no object stands within {:.6g} m of {:.1f},{:.1f}", edit.radius_m, edit.at.x_m, edit.at.z_m);
    Placement object = turned(Placement::of(plot->objects(nearest.west, nearest.north)), edit.turns);
    object.y_turn = uint8_t((object.y_turn + turn_of(edit.by_degrees, Placement::y_steps)) % Placement::y_steps);
    canvas.set_objects(Grid<Rgba>(nearest, object.pixel()));
    return {};
}

// The land is divided into squares that each get one object, somewhere near their middle.
Result<> apply(Canvas& canvas, const ScatterObjects& edit) {
    const Result<uint16_t> id = find_object_id(edit.kind, canvas.outdoors());
    if (!id) return fail(id);
    Result<Plot> plot = open_plot(canvas, edit.at, edit.radius_m);
    if (!plot) return fail(plot);
    const SampleRect cells = plot->objects.rect();
    const Soil soil(canvas, cells);
    const double side = std::sqrt(most_per_hectare(canvas.shape()) / edit.per_hectare);  // In cells.
    const auto square_of = [&](int cell) { return int(std::floor(cell / side)); };
    const uint32_t seed = derive_seed(edit.seed, *id);
    const SampleRect squares{square_of(cells.west), square_of(cells.north), square_of(cells.east + 1),
                             square_of(cells.south + 1)};
    for_each_sample(squares, [&](int column, int row) {
        const uint32_t dice = derive_seed(derive_seed(seed, column), row);
        const auto cell_in = [&](int square, uint32_t roll) {
            return int(std::floor((square + mix(0.1, 0.9, double(roll & 0xfff) / 0xfff)) * side));
        };
        const int x = cell_in(column, dice), z = cell_in(row, dice >> 12);
        if (!plot->holds(x, z) || Placement::of(plot->objects(x, z)).id != 0 || !soil.is_dry_and_gentle(x, z)) return;
        plot->objects(x, z) = Placement{*id, uint8_t((dice >> 24) % Placement::y_steps)}.pixel();
    });
    canvas.set_objects(plot->objects);
    return {};
}

Result<> apply(Canvas& canvas, const RemoveObjects& edit) {
    const Result<uint16_t> id = edit.kind ? find_object_id(*edit.kind, canvas.outdoors()) : uint16_t{0};
    if (!id) return fail(id);
    Result<Plot> plot = open_plot(canvas, edit.at, edit.radius_m);
    if (!plot) return fail(plot);
    bool has_removed = false;
    for_each_sample(plot->objects.rect(), [&](int x, int z) {
        const uint16_t standing = Placement::of(plot->objects(x, z)).id;
        if (standing == 0 || (edit.kind && standing != *id) || !plot->holds(x, z)) return;
        plot->objects(x, z) = {};
        has_removed = true;
    });
    if (!has_removed) return {};
    canvas.set_objects(plot->objects);
    // Generated cover is an estimate, so a clearing may have some even where no object stood.
    canvas.recount_cover(plot->objects.rect());
    return {};
}

}  // namespace fellwalk
