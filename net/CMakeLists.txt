add_library(fellwalk_net STATIC
    address.cpp
    link_simulator.cpp
    messages.cpp
    secure/handshake.cpp
    secure/identity.cpp
    secure/known_servers.cpp
    secure/packet_cipher.cpp
    transport/bulk_stream.cpp
    transport/host.cpp
    transport/link.cpp
    transport/sockets.cpp)
target_link_libraries(fellwalk_net PUBLIC fellwalk_world Threads::Threads PRIVATE OpenSSL::SSL PkgConfig::libenet)
