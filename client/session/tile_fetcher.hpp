// Keeps a client's tiles in step with its view and with the server: it asks for what is missing, decodes what comes,
// applies patches, and lets go of what the memory budget cannot hold. It has no thread and no socket of its own.
#pragma once

#include <deque>
#include <unordered_set>

#include "client/session/tile_cache.hpp"
#include "net/messages.hpp"
#include "world/tiles/view_plan.hpp"

namespace fellwalk {

constexpr int64_t bytes_per_held_tile = 104'000;

struct View {
    Viewer viewer;
    Detail detail;
    size_t max_tiles = 768;
    bool keeps_spares = true;  // Without spare tiles, the picture depends on the view alone, and not on the way there.
    std::optional<TerrainForm> terrain;  // The world's own, by default.

    bool operator==(const View&) const = default;
};

enum class TileState { wanted, asked, held, spare };

struct StreamProgress {
    std::optional<View> view;  // The one that the rest describes.
    int wanted = 0, held = 0;  // Both count only the view's tiles.
    int wanted_to_play = 0, held_to_play = 0;
    int64_t downloads = 0, cache_hits = 0, patches = 0, revision = 0;
    std::vector<std::pair<TileKey, TileState>> tiles;

    bool playable() const { return wanted > 0 && held_to_play == wanted_to_play; }
    bool complete() const { return wanted > 0 && held == wanted; }
};

struct TileChange {
    TileKey key;
    TilePtr tile;  // Null when it is let go.
};

class TileFetcher {
public:
    TileFetcher(const WorldInfo& world, const CacheSettings& cache);
    TileFetcher(const TileFetcher&) = delete;
    TileFetcher& operator=(const TileFetcher&) = delete;
    ~TileFetcher() { save_patched(); }

    // After a new connection, every tile must be checked again.
    void restart(int64_t revision);

    // For a view that does not choose. Until it is known, such a view asks for nothing.
    void set_usual_form(TerrainForm form) { usual_form_ = form; }

    // Fails if the server sent a corrupt tile, or one that was not asked for.
    Result<> receive(TileReply reply, double time_s);
    void receive(const Patches& message, double time_s);

    // Brings the requests into line with the view. Returns the messages to send.
    std::vector<ClientMessage> update(const View& view, double time_s);

    // Whether `update` has work to do even if nothing changes.
    bool is_unsettled() const { return !progress_.complete() || !patched_.empty(); }

    std::vector<TileChange> take_changes() { return std::exchange(changes_, {}); }
    const StreamProgress& progress() const { return progress_; }

private:
    struct Entry {
        Hash hash;
        TerrainForm form = TerrainForm::images;
        bool is_current = true;  // The server has vouched for it, and sends its patches.
        int64_t last_wanted = 0;
    };

    struct Request {
        TileKey key;
        TerrainForm form;
        std::optional<CachedTile> candidate;  // The version that the request named.
        bool released = false;
    };

    TerrainForm form_for(TileKey key) const;
    bool is_current(TileKey key) const;
    void choose_forms(const View& view, TerrainForm form);
    const Request* find_request(TileKey key) const;
    void hold(Tile tile, const Hash& hash);
    void save_if_patched(TileKey key);
    void let_go(TileKey key);
    Result<> accept(TileKey key, PackedTile packed);
    void release_unwanted(const View& view, const std::unordered_set<TileKey>& wanted);
    std::vector<TileRequest> choose_requests(const std::vector<WantedTile>& plan);
    void measure(const View& view, const std::vector<WantedTile>& plan);
    void save_patched();

    TileCache cache_;
    TilePyramid tiles_;
    std::unordered_map<TileKey, Entry> entries_;
    std::deque<Request> requests_;
    std::unordered_set<TileKey> needed_whole_;  // These did not fit the parent that we hold.
    std::unordered_set<TileKey> patched_;       // These are newer than the cache's.
    std::optional<TerrainForm> usual_form_;
    TerrainForm form_ = TerrainForm::images;
    std::vector<TileKey> near_;  // These come as images, whatever the form.
    std::vector<TileKey> releases_;
    std::vector<TileChange> changes_;
    StreamProgress progress_;
    int64_t plan_count_ = 0;
    double refused_s_ = -1e9, patched_s_ = 0;
};

}  // namespace fellwalk
