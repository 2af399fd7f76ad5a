// The parts of assets that one client has asked for. They use only the room on its link that tiles leave.
#pragma once

#include "net/messages.hpp"
#include "server/clerk.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

class AssetFeed {
public:
    // False if the client has gone past the protocol's limit.
    [[nodiscard]] bool request(const AssetRequest& request);

    void serve(Host& host, PeerId peer, Clerk& clerk, double time_s);

private:
    std::vector<AssetRequest> queue_;
    std::weak_ptr<void> reading_;  // Held by the errand that is reading a part.
    Allowance parts_{400, 400};
};

}  // namespace fellwalk
