#include "client/profile/markers.hpp"

#include "client/profile/toml_file.hpp"
#include "net/plain_text.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {
namespace {

void read_top(TableReader& table, std::vector<Marker>& markers) {
    table.tables("marker", [&](TableReader& marker) {
        marker.require("at");
        const std::string name = marker.text("name").value_or("");
        if (name.size() > max_marker_name_bytes)
            marker.complain("name", fmt::format("may have at most {} bytes", max_marker_name_bytes));
        if (const std::optional<std::vector<double>> at = marker.numbers("at", 2, max_coordinate_m))
            markers.push_back({printable(name), {at->front(), at->back()}});
    });
    if (markers.size() > max_markers) table.complain("marker", fmt::format("there may be at most {}", max_markers));
}

}  // namespace

std::filesystem::path markers_file(int64_t world_id) {
    return saves_folder() / "markers" / fmt::format("{:016x}.toml", uint64_t(world_id));
}

Result<std::vector<Marker>> read_markers(const std::filesystem::path& file) {
    std::vector<Marker> markers;
    return read_toml_file(file, [&](TableReader& table) { read_top(table, markers); }).map([&] { return markers; });
}

Result<> write_markers(const std::filesystem::path& file, const std::vector<Marker>& markers) {
    std::string text;
    for (const Marker& marker : markers) {
        text += fmt::format("[[marker]]\nname = {}\nat = [{:.1f}, {:.1f}]\n\n", toml_string(marker.name),
                            marker.place.x_m, marker.place.z_m);
    }
    std::vector<Marker> old;
    return replace_toml_file(file, text, [&](TableReader& table) { read_top(table, old); });
}

}  // namespace fellwalk
