add_subdirectory(bench)
if(NOT FELLWALK_TESTS)
    return()
endif()

find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(fellwalk_test_support STATIC support/main.cpp support/land.cpp support/shell.cpp)
target_link_libraries(fellwalk_test_support PUBLIC fellwalk_world doctest::doctest rapidcheck PRIVATE spdlog::spdlog)
target_compile_definitions(fellwalk_test_support PUBLIC
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    FELLWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    FELLWALK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# One program for each label, and one test for each of its files.
function(fellwalk_tests label)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "FILES;LIBRARIES")
    add_executable(${label}-tests ${given_FILES})
    target_link_libraries(${label}-tests PRIVATE fellwalk_test_support ${given_LIBRARIES})
    target_compile_options(${label}-tests PRIVATE $<$<CONFIG:Release>:-O1>)
    set_target_properties(${label}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    foreach(file ${given_FILES})
        if(file MATCHES "(.*)_test.cpp")
            add_test(NAME ${CMAKE_MATCH_1} COMMAND ${label}-tests --source-file=*tests/${file})
            set_tests_properties(${CMAKE_MATCH_1} PROPERTIES LABELS ${label} TIMEOUT 1500)
        endif()
    endforeach()
endfunction()

macro(tests_in)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
endmacro()
tests_in(world/*.cpp)
fellwalk_tests(world FILES ${files})
tests_in(net/*.cpp)
fellwalk_tests(net FILES ${files} LIBRARIES fellwalk_net)
tests_in(client/session/*.cpp server/*.cpp)
fellwalk_tests(session FILES ${files} support/visit.cpp LIBRARIES fellwalk_session)
tests_in(client/app/*.cpp renderer/*.cpp)
fellwalk_tests(picture FILES ${files} support/studio.cpp LIBRARIES fellwalk_app)
tests_in(client/*.cpp *.cpp tools/*.cpp)
fellwalk_tests(programs FILES ${files} LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(programs-tests programs fellwalk-assets)
add_dependencies(picture-tests fellwalk-world)

add_test(NAME world/toolchains COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/world/toolchains.sh)
foreach(script company window)
    add_test(NAME client/${script} COMMAND xvfb-run -a -s "-screen 0 1280x800x24"
        ${CMAKE_CURRENT_SOURCE_DIR}/client/${script}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
# These follow the clock, and so get the machine to themselves.
set_tests_properties(client/company client/window tools/hosting PROPERTIES RUN_SERIAL ON)

set(meshes_options --terrain mesh)
foreach(script bad-link live-edit meshes swim tour walk)
    add_test(NAME flythroughs/${script} COMMAND fellwalk --headless ${${script}_options}
        --script ${PROJECT_SOURCE_DIR}/assets/flythroughs/${script}.toml --out ${PROJECT_BINARY_DIR}/flythroughs/${script})
    set_tests_properties(flythroughs/${script} PROPERTIES ENVIRONMENT XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/flythroughs)
endforeach()
