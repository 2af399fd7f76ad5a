add_library(fellwalk_renderer STATIC
    frame.cpp
    gl/objects.cpp
    gl/program.cpp
    passes/container_pass.cpp
    passes/page_cache.cpp
    passes/pass_timer.cpp
    passes/terrain_pass.cpp
    renderer.cpp
    select/frustum.cpp
    select/horizon.cpp
    select/page_source.cpp
    select/patch.cpp
    select/patch_mesh.cpp
    select/patch_tree.cpp
    select/splits.cpp)
target_link_libraries(fellwalk_renderer PUBLIC fellwalk_world glad glm::glm)
