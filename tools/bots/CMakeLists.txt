add_executable(fellwalk-bots bot.cpp main.cpp swarm.cpp tally.cpp)
target_link_libraries(fellwalk-bots PRIVATE fellwalk_server)
