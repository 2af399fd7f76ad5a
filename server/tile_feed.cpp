#include "server/tile_feed.hpp"

namespace fellwalk {
namespace {

// The workers take jobs in turn, so with this cap every busy client gets an equal share of them.
constexpr size_t max_jobs = 8;

// Tiles wait in our queue, where they can still be cancelled, until the link is nearly ready for them.
constexpr size_t max_waiting_bytes = 24'000;

// A client further behind than this is told which tiles are stale, and fetches them at its own pace.
constexpr size_t max_patch_backlog_bytes = 1 << 20;

}  // namespace

bool TileFeed::request(const TileRequest& request, bool is_plausible) {
    queue_.push_back({request, is_plausible ? std::nullopt : std::optional(TileRefusal::implausible)});
    return queue_.size() <= max_queued_requests && held_.size() <= max_held_tiles - max_queued_requests;
}

void TileFeed::release(TileKey key) {
    held_.erase(key);
    for (Pending& pending : queue_) {
        if (pending.request.key == key) pending = {pending.request, TileRefusal::released};
    }
}

void TileFeed::start_jobs(double time_s, bool is_editor) {
    size_t jobs = 0;
    for (Pending& pending : queue_) {
        if (pending.refusal) continue;
        if (++jobs > max_jobs) return;
        if (pending.job && !pending.job->is_stale()) continue;
        if (!pending.job && !is_editor && !allowance_.take(1, time_s)) return;
        pending.job = service_.request(pending.request.key, Urgency::view, pending.request.form);
    }
}

Result<> TileFeed::serve(double time_s, bool is_editor) {
    for (; !queue_.empty(); queue_.pop_front()) {
        start_jobs(time_s, is_editor);
        if (host_.status(peer_).waiting_bulk_bytes > max_waiting_bytes) break;
        const Pending& next = queue_.front();
        if (next.refusal) {
            send(host_, peer_, TileReply{next.request.key, *next.refusal});
            continue;
        }
        const Result<LoadedTile>* loaded = next.job ? next.job->result() : nullptr;
        if (loaded == nullptr) break;
        if (!*loaded) return fail(*loaded);
        answer(next.request, (*loaded)->packed);
    }
    return {};
}

bool TileFeed::holds_images_of(TileKey key) const {
    const auto held = held_.find(key);
    return held != held_.end() && held->second == TerrainForm::images;
}

void TileFeed::answer(const TileRequest& request, const PackedTile& tile) {
    if (follows_edits_) held_[request.key] = request.form;
    if (request.held == tile.hash) return send(host_, peer_, TileReply{request.key, TileUnchanged{tile.stop_errors}});
    PackedTile sent = tile;
    if (request.has_parent && holds_images_of(request.key.parent())) sent.even_heights = {};
    send(host_, peer_, TileReply{request.key, std::move(sent)});
}

void TileFeed::patch(int64_t revision, std::span<const TilePatch> patches) {
    Patches message{revision};
    size_t backlog_bytes = host_.status(peer_).waiting_bulk_bytes;
    for (const TilePatch& patch : patches) {
        if (!held_.contains(patch.key)) continue;
        for (const ImagePatch& image : patch.images) backlog_bytes += image.change.bytes.size();
        backlog_bytes += sizeof patch;
        if (holds_images_of(patch.key) && backlog_bytes <= max_patch_backlog_bytes) {
            message.patches.push_back(patch);
        } else {
            message.stale.push_back(patch.key);
            held_.erase(patch.key);
        }
    }
    if (!message.patches.empty() || !message.stale.empty()) send(host_, peer_, std::move(message));
}

}  // namespace fellwalk
