add_library(fellwalk_session STATIC
    session/connection.cpp
    session/prediction.cpp
    session/session.cpp
    session/tile_cache.cpp
    session/tile_fetcher.cpp
    session/tile_streamer.cpp
    session/venue.cpp)
target_link_libraries(fellwalk_session PUBLIC fellwalk_server)

add_library(fellwalk_window STATIC
    app/materials.cpp
    app/window.cpp)
target_link_libraries(fellwalk_window PUBLIC fellwalk_renderer PkgConfig::stb SDL2::SDL2 spdlog::spdlog)

add_library(fellwalk_app STATIC
    app/controls.cpp
    app/editor_mode.cpp
    app/game.cpp
    app/graphics_settings.cpp
    app/gui.cpp
    app/hud.cpp
    app/metrics.cpp
    app/play.cpp
    overlays/frame_panels.cpp
    overlays/ground_panels.cpp
    overlays/overlays.cpp
    overlays/streaming_panel.cpp
    script/camera_path.cpp
    script/detectors.cpp
    script/film.cpp
    script/fly_through.cpp
    script/golden.cpp
    script/image_difference.cpp
    script/inspection.cpp
    script/performer.cpp
    script/recorder.cpp
    script/report.cpp
    script/report_html.cpp
    script/route_map.cpp
    script/script.cpp
    script/table_reader.cpp)
target_link_libraries(fellwalk_app
    PUBLIC fellwalk_session fellwalk_window PkgConfig::imgui
    PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::tomlplusplus)

add_executable(fellwalk main.cpp)
target_link_libraries(fellwalk PRIVATE fellwalk_app)
