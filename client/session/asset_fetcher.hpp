// Gets the assets that a description names: from the stock, else from the disk cache, else from the server. Each ends
// up decoded, or as an Error. It has no thread and no socket of its own.
#pragma once

#include <deque>

#include "client/session/tile_cache.hpp"
#include "net/messages.hpp"
#include "world/outdoors/asset_files.hpp"

namespace fellwalk {

class AssetFetcher {
public:
    explicit AssetFetcher(CacheSettings cache) : cache_(std::move(cache)) {}

    // Lets go of those that it no longer names.
    void want(const Outdoors& outdoors);

    // Looks for one asset on this computer.
    bool has_local_work() const { return !unsought_.empty(); }
    void seek_one();

    // What to send now. After a new connection, the earlier requests will never be answered.
    std::vector<AssetRequest> take_requests();
    void restart();
    void receive(const AssetPart& part);

    const Assets& assets() const { return assets_; }
    bool is_complete() const { return assets_.size() == wanted_.size(); }

private:
    struct Download {
        Hash hash;
        Bytes file;
        size_t file_bytes = 1;  // Until the first part tells.
        uint32_t parts_asked = 0;
    };

    Result<> append(Download& download, const AssetPart& part) const;
    void finish(const Hash& hash, const Result<Bytes>& file);

    CacheSettings cache_;
    std::map<Hash, AssetKind> wanted_;
    std::vector<Hash> unsought_;
    std::deque<Download> downloads_;
    size_t parts_awaited_ = 0;
    Assets assets_;
    std::map<Hash, size_t> file_bytes_;  // Of the assets that are not stock.
};

}  // namespace fellwalk
