add_executable(fellwalk-scene-bench process.cpp scene_bench.cpp)
target_link_libraries(fellwalk-scene-bench PRIVATE fellwalk_window nlohmann_json::nlohmann_json)
if(NOT FELLWALK_TESTS)
    return()
endif()

find_package(benchmark REQUIRED)
find_package(ZLIB REQUIRED)

add_library(fellwalk_bench_support STATIC process.cpp ../support/land.cpp ../support/shell.cpp ../support/visit.cpp)
target_link_libraries(fellwalk_bench_support PUBLIC fellwalk_session)
target_compile_definitions(fellwalk_bench_support PRIVATE
    FELLWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FELLWALK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_executable(fellwalk-codec-bench codec_bench.cpp)
target_link_libraries(fellwalk-codec-bench PRIVATE fellwalk_bench_support benchmark::benchmark)
add_executable(fellwalk-edit-bench edit_bench.cpp)
target_link_libraries(fellwalk-edit-bench PRIVATE fellwalk_bench_support fellwalk_app)
find_library(NOISE_LIBRARY noise REQUIRED)
add_executable(fellwalk-generator-bench generator_bench.cpp)
target_link_libraries(fellwalk-generator-bench PRIVATE fellwalk_bench_support ${NOISE_LIBRARY})
add_executable(fellwalk-stream-bench stream_bench.cpp)
target_link_libraries(fellwalk-stream-bench PRIVATE fellwalk_bench_support fellwalk_app ZLIB::ZLIB)

add_custom_target(benchmarks DEPENDS fellwalk-codec-bench fellwalk-edit-bench fellwalk-generator-bench fellwalk-stream-bench)
