// From a map's coordinates to true metres.

#include <ogr_spatialref.h>

#include <numbers>

#include "tools/world/exchange/gis/parts.hpp"

namespace fellwalk {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

bool looks_like_degrees(const MapGrid& grid) {
    return std::max(grid.cell_x, grid.cell_y) < min_spacing_m && grid.west > -181 && grid.east() < 361 &&
           grid.south() > -91 && grid.north < 91;
}

// On the ellipsoid.
GroundPos metres_per_radian(const OGRSpatialReference& system, double latitude_rad) {
    const double eccentricity2 = system.GetSquaredEccentricity();
    const double bulge = 1 - eccentricity2 * std::sin(latitude_rad) * std::sin(latitude_rad);
    const double radius_m = system.GetSemiMajor() / std::sqrt(bulge);
    return {radius_m * std::cos(latitude_rad), radius_m * (1 - eccentricity2) / bulge};
}

// The size of a cell on the ground, at the middle of the map.
Siting measure(const MapGrid& grid, const OGRSpatialReference& system) {
    const double x = (grid.west + grid.east()) / 2, y = (grid.north + grid.south()) / 2;
    if (system.IsGeographic() != 0) {
        const double unit_rad = system.GetAngularUnits();
        const GroundPos scale = metres_per_radian(system, y * unit_rad);
        return {GroundPos{grid.cell_x * unit_rad * scale.x_m, grid.cell_y * unit_rad * scale.z_m},
                y * unit_rad / radians_per_degree};
    }
    const GroundPos stated{grid.cell_x * system.GetLinearUnits(), grid.cell_y * system.GetLinearUnits()};
    if (system.IsProjected() == 0) return {stated};
    OGRSpatialReference degrees;
    degrees.CopyGeogCSFrom(&system);
    degrees.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    const std::unique_ptr<OGRCoordinateTransformation> to_degrees(OGRCreateCoordinateTransformation(&system, &degrees));
    std::array<double, 3> xs{x, x + grid.cell_x, x}, ys{y, y, y + grid.cell_y};
    if (!to_degrees || to_degrees->Transform(3, xs.data(), ys.data()) == 0) return {stated};

    const double unit_rad = degrees.GetAngularUnits();
    const GroundPos scale = metres_per_radian(degrees, ys[0] * unit_rad);
    const auto reach_m = [&](size_t to) {
        return unit_rad * std::hypot((xs[to] - xs[0]) * scale.x_m, (ys[to] - ys[0]) * scale.z_m);
    };
    // A survey's projection is true to a part in a thousand, and keeps its round numbers. Mercator's is far from true.
    const double east = reach_m(1) / stated.x_m, north = reach_m(2) / stated.z_m;
    const double latitude_degrees = ys[0] * unit_rad / radians_per_degree;
    const auto agree = [](double a, double b) { return std::abs(a / b - 1) < 0.01; };
    if ((agree(east, 1) && agree(north, 1)) || !agree(std::clamp(east, 0.01, 100.0), east) ||
        std::abs(latitude_degrees) > 89)
        return {stated, latitude_degrees};
    return {GroundPos{stated.x_m * east, stated.z_m * (agree(east, north) ? east : north)}, latitude_degrees};
}

std::string name_of(const OGRSpatialReference& system) {
    const char *authority = system.GetAuthorityName(nullptr), *code = system.GetAuthorityCode(nullptr);
    if (authority != nullptr && code != nullptr) return fmt::format("{}:{}", authority, code);
    char* text = nullptr;
    system.exportToWkt(&text);
    const std::unique_ptr<char, decltype(&VSIFree)> owned(text, VSIFree);
    return text != nullptr ? text : "";
}

}  // namespace

Siting site_grid(const MapGrid& grid, const OGRSpatialReference* system, std::vector<std::string>& notes) {
    OGRSpatialReference flat;
    if (system != nullptr) {
        flat = *system;
        if (flat.IsCompound() != 0) flat.StripVertical();  // Exports are in metres, whatever the source was in.
    } else if (looks_like_degrees(grid)) {
        flat.SetWellKnownGeogCS("WGS84");
        notes.emplace_back(
            "It names no coordinate system, and its tiny cells were taken for degrees (--source-spacing)");
    }
    Siting siting = flat.IsEmpty() ? Siting{GroundPos{grid.cell_x, grid.cell_y}} : measure(grid, flat);
    GroundPos cell = siting.cell.value_or(GroundPos{});
    // Cells that differ only by the rounding of a header are square.
    if (std::abs(cell.x_m - cell.z_m) < 1e-7 * cell.x_m) cell.z_m = cell.x_m;
    siting.cell = cell;
    siting.georeference = {grid.west + grid.cell_x / 2, grid.north - grid.cell_y / 2, grid.cell_x / cell.x_m,
                           grid.cell_y / cell.z_m, flat.IsEmpty() ? "" : name_of(flat)};
    return siting;
}

}  // namespace fellwalk
