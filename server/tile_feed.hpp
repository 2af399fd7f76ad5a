// One client's tiles: what it has asked for, what it holds, and the limits that keep it from crowding out others.
#pragma once

#include <unordered_map>

#include "net/messages.hpp"
#include "server/tile_service.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

class TileFeed {
public:
    // `follows_edits` is for a client that keeps the tiles it is sent.
    TileFeed(Host& host, PeerId peer, TileService& service, bool follows_edits)
        : host_(host), peer_(peer), service_(service), follows_edits_(follows_edits) {}

    // False if the client has gone past the protocol's limits.
    [[nodiscard]] bool request(const TileRequest& request, bool is_plausible);
    void release(TileKey key);

    // Answers the requests that are ready, in order. An editor's are not rationed. Fails if the world cannot be read.
    Result<> serve(double time_s, bool is_editor);

    // Sends the client the patches of the tiles that it holds.
    void patch(int64_t revision, std::span<const TilePatch> patches);

    bool is_waiting() const { return !queue_.empty(); }

private:
    struct Pending {
        TileRequest request;
        std::optional<TileRefusal> refusal;
        std::shared_ptr<const TileJob> job;
    };

    void start_jobs(double time_s, bool is_editor);
    bool holds_images_of(TileKey key) const;
    void answer(const TileRequest& request, const PackedTile& tile);

    Host& host_;
    PeerId peer_;
    TileService& service_;
    bool follows_edits_;
    std::deque<Pending> queue_;
    std::unordered_map<TileKey, TerrainForm> held_;

    // Enough for a whole view at once, and then for twice what the fastest flight at the highest quality needs.
    Allowance allowance_{400, 4'000};
};

}  // namespace fellwalk
