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
    target_compile_options(${label}-tests PRIVATE $<$<CONFIG:Release>:-O1> )
    set_target_properties(${label}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    foreach(file ${given_FILES})
        if(file MATCHES "(.*)_test.cpp")
            add_test(NAME ${CMAKE_MATCH_1} COMMAND ${label}-tests --source-file=*tests/${file})
            set_tests_properties(${CMAKE_MATCH_1} PROPERTIES LABELS ${label} TIMEOUT 600)
        endif()
    endforeach()
endfunction()

fellwalk_tests(world
    FILES world/edit_test.cpp world/generator_test.cpp world/golden_hashes.cpp world/images_test.cpp
          world/packing_test.cpp world/view_plan_test.cpp world/walk_test.cpp)
fellwalk_tests(net FILES net/messages_test.cpp net/transport_test.cpp LIBRARIES fellwalk_net)
fellwalk_tests(session
    FILES client/cache_test.cpp client/live_edit_test.cpp client/streaming_test.cpp server/limits_test.cpp
          server/store_test.cpp support/visit.cpp
    LIBRARIES fellwalk_session)
fellwalk_tests(picture
    FILES client/controls_test.cpp client/detectors_test.cpp client/script_test.cpp renderer/drawing_test.cpp
          renderer/selection_test.cpp support/studio.cpp
    LIBRARIES fellwalk_app)
fellwalk_tests(programs
    FILES client/program_test.cpp layout_test.cpp tools/import_test.cpp tools/tool_test.cpp
    LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(programs-tests programs fellwalk-assets)

add_test(NAME world/toolchains COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/world/toolchains.sh)
add_test(NAME client/window COMMAND xvfb-run -a -s "-screen 0 1280x800x24"
    ${CMAKE_CURRENT_SOURCE_DIR}/client/window.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(script bad-link live-edit tour walk)
    add_test(NAME flythroughs/${script} COMMAND fellwalk --headless
        --script ${PROJECT_SOURCE_DIR}/assets/flythroughs/${script}.toml --out ${PROJECT_BINARY_DIR}/flythroughs/${script})
    set_tests_properties(flythroughs/${script} PROPERTIES ENVIRONMENT XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/flythroughs)
endforeach()
