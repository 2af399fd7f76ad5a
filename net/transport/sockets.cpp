#include "net/transport/sockets.hpp"

namespace fellwalk {

Result<ENetAddress> resolve(const Address& address) {
    static const int start_status = enet_initialize();
    if (start_status != 0) return fail("the network cannot be started");
    ENetAddress resolved{.port = address.port};
    if (enet_address_set_host(&resolved, address.host.c_str()) != 0)
        return fail("cannot find the host {}", address.host);
    return resolved;
}

void widen_buffers(ENetSocket socket) {
    constexpr int buffer_bytes = 4 << 20;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, buffer_bytes);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, buffer_bytes);
}

}  // namespace fellwalk
