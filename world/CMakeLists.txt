add_library(fellwalk_world STATIC
    base/files.cpp
    base/hash.cpp
    base/png.cpp
    base/text.cpp
    base/user_folders.cpp
    edit/brushes.cpp
    edit/canvas.cpp
    edit/edits.cpp
    edit/road.cpp
    edit/tile_patch.cpp
    packing/compression.cpp
    packing/height_packing.cpp
    packing/height_predictor.cpp
    packing/miss_coder.cpp
    packing/packed_tile.cpp
    packing/splat_packing.cpp
    sources/diamond_square.cpp
    sources/fractal_field.cpp
    sources/ground_cover.cpp
    sources/source.cpp
    sources/spawn.cpp
    tiles/ray_cast.cpp
    tiles/relief_map.cpp
    tiles/skyline.cpp
    tiles/surface.cpp
    tiles/tile.cpp
    tiles/tile_images.cpp
    tiles/tile_pyramid.cpp
    tiles/view_plan.cpp
    walk.cpp
    world_shape.cpp)
target_link_libraries(fellwalk_world
    PUBLIC fellwalk_options fmt::fmt tl::expected
    PRIVATE OpenSSL::Crypto PkgConfig::libzstd PkgConfig::spng TBB::tbb)
