cmake_minimum_required(VERSION 3.25)
project(Fellwalk VERSION 0.1.0 LANGUAGES C CXX)

option(FELLWALK_TESTS "Build the tests and the benchmarks, which need more libraries" OFF)
option(FELLWALK_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(third_party/packages.cmake)

add_library(fellwalk_options INTERFACE)
target_include_directories(fellwalk_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(fellwalk_options INTERFACE FELLWALK_VERSION="${PROJECT_VERSION}")
# Fused multiply-add would make generated land and the walk step differ between machines.
target_compile_options(fellwalk_options INTERFACE
    -ffp-contract=off -fno-math-errno -Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${FELLWALK_WARNINGS_AS_ERRORS}>:-Werror>)

# The client finds its shaders and stock assets in ../share/fellwalk, seen from its own folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fellwalk)
foreach(folder assets shaders)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/fellwalk/${folder} SYMBOLIC)
endforeach()

add_subdirectory(world)
add_subdirectory(net)
add_subdirectory(server)
add_subdirectory(renderer)
add_subdirectory(client)
add_subdirectory(tools)

enable_testing()
add_subdirectory(tests)

add_custom_target(programs DEPENDS fellwalk fellwalk-bots fellwalk-scene-bench fellwalk-server fellwalk-world)
