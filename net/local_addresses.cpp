#include "net/local_addresses.hpp"

#if __has_include(<ifaddrs.h>)
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#endif

#include <array>

namespace fellwalk {

std::vector<std::string> local_addresses() {
    std::vector<std::string> addresses;
#if __has_include(<ifaddrs.h>)
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return addresses;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const bool reaches_out = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (!reaches_out || entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
        std::array<char, INET_ADDRSTRLEN> text{};
        inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr, text.data(), text.size());
        addresses.emplace_back(text.data());
    }
    freeifaddrs(first);
#endif
    return addresses;
}

}  // namespace fellwalk
