file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fellwalk_net STATIC ${sources})
target_link_libraries(fellwalk_net PUBLIC fellwalk_world Threads::Threads PRIVATE OpenSSL::SSL PkgConfig::libenet)
