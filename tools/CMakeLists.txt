add_subdirectory(assets)
add_subdirectory(bots)
add_subdirectory(world)
