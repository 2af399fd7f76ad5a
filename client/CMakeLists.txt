add_library(fellwalk_app STATIC
    app/materials.cpp
    app/window.cpp)
target_link_libraries(fellwalk_app PUBLIC fellwalk_renderer PkgConfig::imgui PkgConfig::stb spdlog::spdlog)
