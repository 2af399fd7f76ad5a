file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fellwalk_renderer STATIC ${sources})
target_link_libraries(fellwalk_renderer PUBLIC fellwalk_world glad glm::glm PRIVATE TBB::tbb)
