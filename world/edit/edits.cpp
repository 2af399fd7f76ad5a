#include "world/edit/edits.hpp"

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

Result<> check_radius(double radius_m, const WorldShape& shape) {
    return check_range("the radius", radius_m, shape.spacing_m, max_brush_radius_samples * shape.spacing_m);
}

Result<> check_lift(double by_m) {
    return check_range("the change of height", by_m, -max_height_m, max_height_m);
}

// For the edits that always take in the cell under their centre.
Result<> check_reach(double radius_m, const WorldShape& shape) {
    return check_range("the radius", radius_m, 0, max_brush_radius_samples * shape.spacing_m);
}

Result<> check_turn(std::optional<double> degrees) {
    return check_range("the turn", degrees.value_or(0), -360, 360, " degrees");
}

Result<> check_turns(const Turns& turns) {
    return first_failure({check_turn(turns.y_degrees), check_turn(turns.x_degrees), check_turn(turns.z_degrees)});
}

Result<> check(const Brush& brush, const WorldShape& shape) {
    return first_failure({check_radius(brush.radius_m, shape), check_place(brush.at, brush.radius_m, shape),
                          check_lift(brush.by_m), check_range("the strength", brush.strength, 0, 1, ""),
                          check_range("the height", brush.to_m.value_or(0), -max_height_m, max_height_m)});
}

Result<> check(const Stamp& stamp, const WorldShape& shape) {
    if (std::min(stamp.picture.rect().width(), stamp.picture.rect().depth()) < 2)
        return fail("a stamp needs 2 x 2 pixels or more");
    return first_failure(
        {check_radius(stamp.radius_m, shape), check_place(stamp.at, stamp.radius_m, shape), check_lift(stamp.by_m)});
}

Result<> check(const Road& road, const WorldShape& shape) {
    if (road.points.size() < 2 || road.points.size() > max_road_points) {
        return fail("a road has {} points, and needs from 2 to {}", road.points.size(), max_road_points);
    }
    double length_m = 0;
    for (size_t index = 0; index < road.points.size(); ++index) {
        if (const Result<> inside = check_place(road.points[index], 0, shape); !inside) return inside;
        length_m += distance_m(road.points[index], road.points[index > 0 ? index - 1 : 0]);
    }
    return first_failure({check_range("the road's length", length_m, shape.spacing_m, 50'000 * shape.spacing_m),
                          check_range("the road's width", road.width_m, 0.5, std::max(200.0, 4 * shape.spacing_m)),
                          check_range("the road's grade", road.max_grade, 0, 1, "")});
}

Result<> check(const ImageEdit& edit, const WorldShape& shape) {
    if (!shape.holds(edit.key)) return fail("tile {} is not part of the world", edit.key.name());
    if (!level_has_image(edit.key.level, edit.image))
        return fail("a tile of level {} has no {} image", edit.key.level, image_name(edit.image));
    const auto is_outside = [&](const auto& pixel) { return pixel.first >= squared(image_side(edit.image)); };
    if (std::ranges::any_of(edit.pixels, is_outside)) return fail("a pixel lies outside its image");
    return {};
}

Result<> check(const PlaceObject& edit, const WorldShape& shape) {
    return first_failure({check_place(edit.at, 0, shape), check_turns(edit.turns)});
}

Result<> check(const TurnObject& edit, const WorldShape& shape) {
    return first_failure({check_reach(edit.radius_m, shape), check_place(edit.at, edit.radius_m, shape),
                          check_turns(edit.turns), check_turn(edit.by_degrees)});
}

Result<> check(const ScatterObjects& edit, const WorldShape& shape) {
    const double one_a_cell = most_per_hectare(shape);
    return first_failure(
        {check_radius(edit.radius_m, shape), check_place(edit.at, edit.radius_m, shape),
         check_range("the density", edit.per_hectare, std::min(0.01, one_a_cell / 100), one_a_cell, " a hectare")});
}

Result<> check(const RemoveObjects& edit, const WorldShape& shape) {
    return first_failure({check_reach(edit.radius_m, shape), check_place(edit.at, edit.radius_m, shape)});
}

// Checks what an edit needs of the world's materials and catalogue.
struct NameCheck {
    const Outdoors& outdoors;

    Result<> material(const Label& label) const {
        return find_material(label, outdoors).map([](int) {});
    }
    Result<> kind(const Label& label) const {
        return find_object_id(label, outdoors).map([](uint16_t) {});
    }

    Result<> operator()(const Brush& brush) const {
        return brush.kind == BrushKind::paint ? material(brush.material) : Result<>{};
    }

    Result<> operator()(const ImageEdit& edit) const {
        const size_t count = outdoors.materials.size();
        if (!is_splat_image(edit.image) || 4 * (edit.image - first_splat_image) < int(count)) return {};
        return fail("{} holds materials that the world lacks: it has {}", image_name(edit.image), count);
    }

    Result<> operator()(const Road& road) const { return material(road.material); }
    Result<> operator()(const PlaceObject& edit) const { return kind(edit.kind); }
    Result<> operator()(const ScatterObjects& edit) const { return kind(edit.kind); }
    Result<> operator()(const RemoveObjects& edit) const { return edit.kind ? kind(*edit.kind) : Result<>{}; }
    Result<> operator()(const Stamp& /*stamp*/) const { return {}; }
    Result<> operator()(const TurnObject& /*edit*/) const { return {}; }
};

std::string describe_circle(GroundPos at, double radius_m) {
    return fmt::format("at {:.1f},{:.1f}, radius {:.6g} m", at.x_m, at.z_m, radius_m);
}

std::string describe(const Brush& brush) {
    const std::string where =
        fmt::format("{} {}", brush_names[size_t(brush.kind)], describe_circle(brush.at, brush.radius_m));
    if (brush.kind == BrushKind::paint) return fmt::format("{}, {}", where, text_of(brush.material));
    return brush.kind == BrushKind::smooth || brush.kind == BrushKind::flatten
               ? where
               : fmt::format("{}, by {:.6g} m", where, brush.by_m);
}

std::string describe(const Stamp& stamp) {
    return fmt::format("stamp {}, by {:.6g} m", describe_circle(stamp.at, stamp.radius_m), stamp.by_m);
}

std::string describe(const Road& road) {
    return fmt::format("road of {} points from {:.1f},{:.1f}", road.points.size(), road.points[0].x_m,
                       road.points[0].z_m);
}

std::string describe(const ImageEdit& edit) {
    return fmt::format("import {}/{}", image_name(edit.image), edit.key.name());
}

std::string describe(const PlaceObject& edit) {
    return fmt::format("place {} at {:.1f},{:.1f}", text_of(edit.kind), edit.at.x_m, edit.at.z_m);
}

std::string describe(const TurnObject& edit) {
    return fmt::format("turn the object at {:.1f},{:.1f}", edit.at.x_m, edit.at.z_m);
}

std::string describe(const ScatterObjects& edit) {
    return fmt::format("scatter {} {}, {:.6g} a hectare", text_of(edit.kind), describe_circle(edit.at, edit.radius_m),
                       edit.per_hectare);
}

std::string describe(const RemoveObjects& edit) {
    return fmt::format("remove {} {}", edit.kind ? text_of(*edit.kind) : "objects",
                       describe_circle(edit.at, edit.radius_m));
}

}  // namespace

Result<> check_edit(const Edit& edit, const WorldShape& shape) {
    return std::visit([&](const auto& kind) { return check(kind, shape); }, edit);
}

Result<> check_edit(const Edit& edit, const WorldShape& shape, const Outdoors& outdoors) {
    return check_edit(edit, shape).and_then([&] { return std::visit(NameCheck{outdoors}, edit); });
}

std::string describe(std::span<const Edit> edits) {
    if (edits.empty()) return "nothing";
    const std::string first = std::visit([](const auto& kind) { return describe(kind); }, edits.front());
    return edits.size() == 1 ? first : fmt::format("{}, and {} more", first, edits.size() - 1);
}

}  // namespace fellwalk
