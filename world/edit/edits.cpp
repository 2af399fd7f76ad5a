#include "world/edit/edits.hpp"

#include "world/sources/ground_cover.hpp"

namespace fellwalk {
namespace {

Result<> check_radius(double radius_m, const WorldShape& shape) {
    return check_range("the radius", radius_m, shape.spacing_m, max_brush_radius_samples * shape.spacing_m);
}

Result<> check_lift(double by_m) {
    return check_range("the change of height", by_m, -max_height_m, max_height_m);
}

Result<> check_material(int material) {
    return material_named(std::to_string(material)).map([](int) {});
}

Result<> check(const Brush& brush, const WorldShape& shape) {
    return first_failure({check_radius(brush.radius_m, shape), check_place(brush.at, brush.radius_m, shape),
                          check_lift(brush.by_m), check_range("the strength", brush.strength, 0, 1, ""),
                          check_range("the height", brush.to_m.value_or(0), -max_height_m, max_height_m),
                          check_material(brush.material)});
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
                          check_range("the road's grade", road.max_grade, 0, 1, ""), check_material(road.material)});
}

Result<> check(const ImageEdit& edit, const WorldShape& shape) {
    if (!shape.holds(edit.key)) return fail("tile {} is not part of the world", edit.key.name());
    if (4 * (edit.image - first_splat_image) >= int(stock_material_names.size())) {
        return fail("{} holds materials that the world lacks: it has {}", image_name(edit.image),
                    stock_material_names.size());
    }
    return {};
}

std::string describe(const Brush& brush) {
    const std::string where = fmt::format("{} at {:.1f},{:.1f}, radius {:.6g} m", brush_names[size_t(brush.kind)],
                                          brush.at.x_m, brush.at.z_m, brush.radius_m);
    if (brush.kind == BrushKind::paint) return fmt::format("{}, {}", where, stock_material_names[brush.material]);
    return brush.kind == BrushKind::smooth || brush.kind == BrushKind::flatten
               ? where
               : fmt::format("{}, by {:.6g} m", where, brush.by_m);
}

std::string describe(const Stamp& stamp) {
    return fmt::format("stamp at {:.1f},{:.1f}, radius {:.6g} m, by {:.6g} m", stamp.at.x_m, stamp.at.z_m,
                       stamp.radius_m, stamp.by_m);
}

std::string describe(const Road& road) {
    return fmt::format("road of {} points from {:.1f},{:.1f}", road.points.size(), road.points[0].x_m,
                       road.points[0].z_m);
}

std::string describe(const ImageEdit& edit) {
    return fmt::format("import {}/{}", image_name(edit.image), edit.key.name());
}

}  // namespace

Result<> check_edit(const Edit& edit, const WorldShape& shape) {
    return std::visit([&](const auto& kind) { return check(kind, shape); }, edit);
}

Result<int> material_named(std::string_view name) {
    std::string known;
    for (size_t index = 0; index < stock_material_names.size(); ++index) {
        if (name == stock_material_names[index] || name == std::to_string(index)) return int(index);
        known += fmt::format("{}{} ({})", index > 0 ? ", " : "", stock_material_names[index], index);
    }
    return fail("there is no material \"{}\"; the world has {}", name, known);
}

std::string describe(std::span<const Edit> edits) {
    if (edits.empty()) return "nothing";
    const std::string first = std::visit([](const auto& kind) { return describe(kind); }, edits.front());
    return edits.size() == 1 ? first : fmt::format("{}, and {} more", first, edits.size() - 1);
}

}  // namespace fellwalk
