file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(fellwalk-assets  ${sources})
target_link_libraries(fellwalk-assets PRIVATE fellwalk_world TBB::tbb meshoptimizer::meshoptimizer PkgConfig::stb CLI11::CLI11 glm::glm)
