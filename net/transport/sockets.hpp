// What the host and the link simulator both need from ENet's socket layer.
#pragma once

#include <enet/enet.h>

#include "net/address.hpp"

namespace fellwalk {

// Starts ENet on first use. It may block on a name lookup.
Result<ENetAddress> resolve(const Address& address);

// Datagrams that arrive together must fit in the buffer, and the default holds only a few hundred.
void widen_buffers(ENetSocket socket);

}  // namespace fellwalk
