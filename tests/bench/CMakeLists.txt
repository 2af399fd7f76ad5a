add_executable(fellwalk-scene-bench process.cpp scene_bench.cpp)
target_link_libraries(fellwalk-scene-bench PRIVATE fellwalk_window nlohmann_json::nlohmann_json)
