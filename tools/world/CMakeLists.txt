add_library(fellwalk-gdal MODULE elevation_gdal.cpp)
target_link_libraries(fellwalk-gdal PRIVATE fellwalk_options fmt::fmt tl::expected GDAL::GDAL)
set_target_properties(fellwalk-gdal PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_gdal.cpp")
add_executable(fellwalk-world  ${sources})
target_link_libraries(fellwalk-world PRIVATE fellwalk_session nlohmann_json::nlohmann_json TBB::tbb PkgConfig::stb glm::glm meshoptimizer::meshoptimizer tinyobjloader::tinyobjloader TinyGLTF::TinyGLTF PkgConfig::tomlplusplus ${CMAKE_DL_LIBS})
set_source_files_properties(elevation.cpp PROPERTIES COMPILE_DEFINITIONS
    FELLWALK_GDAL_MODULE="$ORIGIN/../lib/$<TARGET_FILE_NAME:fellwalk-gdal>")
add_dependencies(fellwalk-world fellwalk-gdal)
