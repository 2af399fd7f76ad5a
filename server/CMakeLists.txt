file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp")
add_library(fellwalk_server STATIC ${sources})
target_link_libraries(fellwalk_server PUBLIC fellwalk_net CLI11::CLI11 spdlog::spdlog PRIVATE SQLite::SQLite3 TBB::tbb)

add_executable(fellwalk-server main.cpp)
target_link_libraries(fellwalk-server PRIVATE fellwalk_server)
