file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fellwalk_world STATIC ${sources})
include(outdoors/stock_files.cmake)
target_link_libraries(fellwalk_world
    PUBLIC fellwalk_options fmt::fmt tl::expected
    PRIVATE OpenSSL::Crypto PkgConfig::libzstd PkgConfig::spng TBB::tbb TinyGLTF::TinyGLTF glm::glm
        meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
