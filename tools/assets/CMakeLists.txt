add_executable(fellwalk-assets
    earth.cpp finish.cpp grass.cpp main.cpp noise.cpp png.cpp relief.cpp rock.cpp snow.cpp stone.cpp)
target_link_libraries(fellwalk-assets PRIVATE fellwalk_options PkgConfig::stb CLI11::CLI11 glm::glm)
