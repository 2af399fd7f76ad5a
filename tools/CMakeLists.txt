add_subdirectory(assets)
add_subdirectory(world)
