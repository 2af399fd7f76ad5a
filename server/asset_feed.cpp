#include "server/asset_feed.hpp"

#include "server/store/outdoors_table.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_waiting_bytes = 16'000;  // Less than tiles are allowed.

}  // namespace

bool AssetFeed::request(const AssetRequest& request) {
    queue_.push_back(request);
    return queue_.size() <= max_queued_asset_parts;
}

void AssetFeed::serve(Host& host, PeerId peer, Clerk& clerk, double time_s) {
    if (queue_.empty() || !reading_.expired() || host.status(peer).waiting_bulk_bytes > max_waiting_bytes ||
        !parts_.take(1, time_s))
        return;
    const auto part = std::make_shared<AssetPart>();
    reading_ = part;
    clerk.run([&host, peer, part, request = queue_.front()](Database& database) {
        *part = read_asset_part(database, request);
        return [&host, peer, part] { send(host, peer, std::move(*part)); };
    });
    queue_.erase(queue_.begin());
}

}  // namespace fellwalk
