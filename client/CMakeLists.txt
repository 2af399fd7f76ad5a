file(GLOB_RECURSE sources CONFIGURE_DEPENDS session/*.cpp)
add_library(fellwalk_session STATIC ${sources})
target_link_libraries(fellwalk_session PUBLIC fellwalk_server)

add_library(fellwalk_window STATIC
    app/window.cpp)
target_link_libraries(fellwalk_window PUBLIC fellwalk_renderer PkgConfig::stb SDL2::SDL2 spdlog::spdlog)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS app/*.cpp menus/*.cpp overlays/*.cpp script/*.cpp)
list(FILTER sources EXCLUDE REGEX "/app/(materials|window).cpp")
add_library(fellwalk_app STATIC ${sources})
target_link_libraries(fellwalk_app
    PUBLIC fellwalk_session fellwalk_window PkgConfig::imgui
    PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::tomlplusplus)

add_executable(fellwalk main.cpp)
target_link_libraries(fellwalk PRIVATE fellwalk_app)
