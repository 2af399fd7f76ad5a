add_library(fellwalk_session STATIC
    session/connection.cpp
    session/prediction.cpp
    session/session.cpp
    session/tile_cache.cpp
    session/tile_fetcher.cpp
    session/tile_streamer.cpp
    session/venue.cpp)
target_link_libraries(fellwalk_session PUBLIC fellwalk_server)

add_library(fellwalk_app STATIC
    app/materials.cpp
    app/window.cpp)
target_link_libraries(fellwalk_app PUBLIC fellwalk_renderer PkgConfig::imgui PkgConfig::stb spdlog::spdlog)
