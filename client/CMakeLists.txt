file(GLOB_RECURSE sources CONFIGURE_DEPENDS session/*.cpp)
add_library(fellwalk_session STATIC ${sources})
target_link_libraries(fellwalk_session PUBLIC fellwalk_server)

add_library(fellwalk_window STATIC
    app/window.cpp)
target_link_libraries(fellwalk_window PUBLIC fellwalk_renderer PkgConfig::stb SDL2::SDL2 spdlog::spdlog)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS app/*.cpp hud/*.cpp input/*.cpp menus/*.cpp overlays/*.cpp profile/*.cpp script/*.cpp)
list(FILTER sources EXCLUDE REGEX "/app/(materials|window).cpp")
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)
add_library(fellwalk_app STATIC ${sources})
target_link_libraries(fellwalk_app
    PUBLIC fellwalk_session fellwalk_window PkgConfig::imgui
    PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::libuv PkgConfig::tomlplusplus)

add_executable(fellwalk main.cpp)
target_link_libraries(fellwalk PRIVATE fellwalk_app)

# The fonts are the system's, linked into the client's data folder. -DFELLWALK_FONT_regular=FILE chooses another.
function(link_font role)
    find_file(FELLWALK_FONT_${role} NAMES ${ARGN} PATHS /usr/share/fonts /usr/local/share/fonts
        PATH_SUFFIXES opentype/cabin truetype/dejavu OTF TTF)
    if(FELLWALK_FONT_${role})
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fellwalk/fonts)
        file(CREATE_LINK ${FELLWALK_FONT_${role}} ${PROJECT_BINARY_DIR}/share/fellwalk/fonts/${role} SYMBOLIC)
    else()
        message(WARNING "${ARGN} was not found, so the menus will use a plainer font")
    endif()
endfunction()
link_font(regular Cabin-Medium.otf)
link_font(bold Cabin-Bold.otf)
link_font(fallback DejaVuSans.ttf)
