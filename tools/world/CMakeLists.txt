find_package(tinyexr REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(gdal_sources ${sources})
list(FILTER gdal_sources INCLUDE REGEX "_gdal.cpp")
list(FILTER sources EXCLUDE REGEX "_gdal.cpp")

add_library(fellwalk-gdal MODULE ${gdal_sources})
target_link_libraries(fellwalk-gdal PRIVATE fellwalk_options fmt::fmt tl::expected GDAL::GDAL)
set_target_properties(fellwalk-gdal PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_executable(fellwalk-world ${sources})
target_link_libraries(fellwalk-world PRIVATE
    fellwalk_session glm::glm meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::spng PkgConfig::stb
    PkgConfig::tomlplusplus TBB::tbb tinyexr::tinyexr TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader ${CMAKE_DL_LIBS})
set_source_files_properties(exchange/gis_module.cpp PROPERTIES COMPILE_DEFINITIONS
    FELLWALK_GDAL_MODULE="$ORIGIN/../lib/$<TARGET_FILE_NAME:fellwalk-gdal>")
add_dependencies(fellwalk-world fellwalk-gdal)
