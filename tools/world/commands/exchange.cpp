#include "tools/world/commands/commands.hpp"
#include "tools/world/import.hpp"
#include "tools/world/pictures.hpp"

namespace fellwalk {

void declare_exchange(CLI::App& app, Commands& commands) {
    auto& options = commands.hold<ImportOptions>();
    CLI::App& import =
        commands.add(app, "import", "Make a world from GeoTIFF or SRTM files", [&] { return import_world(options); });
    import.add_option("WORLD", options.world, "The .fell file to make")->required();
    import.add_option("FILE", options.files, "One elevation file, or several that adjoin")->required();
    import
        .add_option("--spacing", options.spacing_m, "Between the world's samples (default: the source's finer spacing)")
        ->type_name("M");
    import.add_option("--source-spacing", options.source_spacing_m, "Between the file's samples, if it does not say")
        ->type_name("M");

    CLI::App& heights = commands.add_on_world(app, "export", "Write heights as a GeoTIFF", [&](WorldAccess& world) {
        return export_heights(world, commands.path, commands.area, commands.level);
    });
    heights.add_option("FILE", commands.path, "A .tif file")->required();
    commands.add_area(heights);
    commands.add_level(heights, "Each level doubles the spacing");
}

}  // namespace fellwalk
