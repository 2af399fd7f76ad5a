add_library(fellwalk_server STATIC
    edit_service.cpp
    edit_syntax.cpp
    editing.cpp
    player.cpp
    program.cpp
    server.cpp
    store/database.cpp
    store/editors.cpp
    store/history.cpp
    store/tile_table.cpp
    store/world_file.cpp
    tile_feed.cpp
    tile_service.cpp)
target_link_libraries(fellwalk_server PUBLIC fellwalk_net CLI11::CLI11 spdlog::spdlog PRIVATE SQLite::SQLite3 TBB::tbb)

add_executable(fellwalk-server main.cpp)
target_link_libraries(fellwalk-server PRIVATE fellwalk_server)
