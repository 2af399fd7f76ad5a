#include "client/session/tile_fetcher.hpp"

namespace fellwalk {
namespace {

// Enough downloads to keep the link full. More would only stand in the way of the next urgent tile. A tile that we
// probably hold already costs a few bytes, so it counts for less.
constexpr size_t download_weight = 8, max_request_weight = 14 * download_weight;
static_assert(max_request_weight <= max_queued_requests);

constexpr double refusal_pause_s = 0.1;  // The server's idea of our position is catching up.
constexpr double save_after_quiet_s = 2;

// Any nearer than this, the error of a baked mesh would be more than two pixels.
constexpr double near_cells = 40;

template <class Message, class Item>
void add_in_batches(std::vector<ClientMessage>& messages, const std::vector<Item>& items) {
    for (size_t first = 0; first < items.size(); first += max_requests_per_message) {
        const auto batch = std::span(items).subspan(first, std::min(max_requests_per_message, items.size() - first));
        messages.emplace_back(Message{{batch.begin(), batch.end()}});
    }
}

}  // namespace

TileFetcher::TileFetcher(const WorldInfo& world, const CacheSettings& cache)
    : cache_(cache, world.id), tiles_(world.shape) {}

void TileFetcher::restart(int64_t revision) {
    requests_.clear();
    releases_.clear();
    for (auto& [key, entry] : entries_) entry.is_current = false;
    progress_.revision = revision;
}

TerrainForm TileFetcher::form_for(TileKey key) const {
    return key.level == 0 && std::ranges::count(near_, key) > 0 ? TerrainForm::images : form_;
}

bool TileFetcher::is_current(TileKey key) const {
    const auto entry = entries_.find(key);
    return entry != entries_.end() && entry->second.is_current && entry->second.form == form_for(key);
}

void TileFetcher::choose_forms(const View& view, TerrainForm form) {
    form_ = form;
    if (form == TerrainForm::images) return near_.clear();
    const WorldShape& shape = tiles_.shape();
    const GroundPos eye = view.viewer.eye.ground();
    const std::vector<TileKey> were_near = std::exchange(near_, tiles_on_course(shape, view.viewer));
    for_each_sample(shape.tiles_over(Area::around(eye, near_cells * shape.spacing_m), 0), [&](int x, int z) {
        near_.push_back({0, x, z});
    });
    // Images that are here already are better than a mesh, and cost nothing more.
    for (const TileKey key : were_near) {
        const auto entry = entries_.find(key);
        const bool stays = view.keeps_spares && entry != entries_.end() && entry->second.form == TerrainForm::images;
        if (stays && std::ranges::count(near_, key) == 0) near_.push_back(key);
    }
}

const TileFetcher::Request* TileFetcher::find_request(TileKey key) const {
    const auto request = std::ranges::find(requests_, key, &Request::key);
    return request == requests_.end() ? nullptr : &*request;
}

void TileFetcher::hold(Tile tile, const Hash& hash) {
    const TileKey key = tile.key;
    if (tile.form() == TerrainForm::mesh) save_if_patched(key);
    entries_[key] = {hash, tile.form(), true, plan_count_};
    changes_.push_back({key, std::make_shared<const Tile>(std::move(tile))});
    tiles_.insert(changes_.back().tile);
}

void TileFetcher::save_if_patched(TileKey key) {
    if (patched_.erase(key) > 0) cache_.store(key, pack_tile(*tiles_.find(key)->tile));
}

void TileFetcher::let_go(TileKey key) {
    save_if_patched(key);
    entries_.erase(key);
    tiles_.erase(key);
    changes_.push_back({key, nullptr});
    releases_.push_back(key);
}

Result<> TileFetcher::receive(TileReply reply, double time_s) {
    if (requests_.empty() || requests_.front().key != reply.key)
        return fail("the server sent tile {} unasked", reply.key.name());
    Request request = std::move(requests_.front());
    requests_.pop_front();
    if (request.released) return {};
    if (auto* packed = std::get_if<PackedTile>(&reply.answer)) {
        if (packed->form() != request.form) return fail("the server sent tile {} in the wrong form", reply.key.name());
        return accept(reply.key, std::move(*packed));
    }
    if (const auto* unchanged = std::get_if<TileUnchanged>(&reply.answer); unchanged != nullptr && request.candidate) {
        request.candidate->tile.stop_errors = unchanged->stop_errors;
        hold(std::move(request.candidate->tile), request.candidate->hash);
        ++progress_.cache_hits;
    } else {
        refused_s_ = time_s;
    }
    return {};
}

Result<> TileFetcher::accept(TileKey key, PackedTile packed) {
    const bool was_needed_whole = needed_whole_.erase(key) > 0;
    const HeldTile* parent = tiles_.find(key.parent());
    Result<Tile> tile = unpack_tile(key, packed, parent != nullptr ? parent->tile.get() : nullptr);
    if (!tile) {
        // The parent may have gone, or be an edit behind. A tile that fails on its own is truly corrupt.
        if (was_needed_whole || packed.mesh || !packed.even_heights.bytes.empty()) return fail(tile);
        needed_whole_.insert(key);
        releases_.push_back(key);
        return {};
    }
    make_standalone(packed, *tile);
    cache_.store(key, packed);
    hold(std::move(*tile), packed.hash);
    ++progress_.downloads;
    return {};
}

void TileFetcher::receive(const Patches& message, double time_s) {
    progress_.revision = message.revision;
    patched_s_ = time_s;
    for (const TilePatch& patch : message.patches) {
        const auto entry = entries_.find(patch.key);
        if (entry == entries_.end()) continue;
        Result<Tile> patched = entry->second.form == TerrainForm::images
                                   ? apply_patch(*tiles_.find(patch.key)->tile, patch)
                                   : fail("a mesh takes no patch");
        if (patched) {
            hold(std::move(*patched), patch.after.hash);
            patched_.insert(patch.key);
            ++progress_.patches;
        } else if (entry->second.hash != patch.after.hash) {
            entry->second.is_current = false;
        }
    }
    for (const TileKey key : message.stale) {
        if (const auto entry = entries_.find(key); entry != entries_.end()) entry->second.is_current = false;
    }
}

std::vector<ClientMessage> TileFetcher::update(const View& view, double time_s) {
    const std::optional<TerrainForm> form = view.terrain ? view.terrain : usual_form_;
    if (!form) return {};
    choose_forms(view, *form);
    // A budget smaller than the view gives a coarser view, and not a cache that thrashes.
    std::vector<WantedTile> plan = plan_view(tiles_, view.viewer, view.detail);
    plan.resize(std::min(plan.size(), view.max_tiles));
    std::unordered_set<TileKey> wanted;
    for (const WantedTile& tile : plan) wanted.insert(tile.key);

    ++plan_count_;
    release_unwanted(view, wanted);
    std::vector<ClientMessage> messages;
    add_in_batches<TileReleases>(messages, std::exchange(releases_, {}));
    if (time_s - refused_s_ > refusal_pause_s) add_in_batches<TileRequests>(messages, choose_requests(plan));
    measure(view, plan);
    if (time_s - patched_s_ > save_after_quiet_s) save_patched();
    return messages;
}

void TileFetcher::release_unwanted(const View& view, const std::unordered_set<TileKey>& wanted) {
    for (Request& request : requests_) {
        if (!wanted.contains(request.key) && !std::exchange(request.released, true)) releases_.push_back(request.key);
    }
    std::vector<std::pair<int64_t, TileKey>> spares;
    for (auto& [key, entry] : entries_) {
        if (wanted.contains(key)) {
            entry.last_wanted = plan_count_;
        } else {
            spares.emplace_back(entry.is_current && view.keeps_spares ? entry.last_wanted : -1, key);
        }
    }
    std::ranges::sort(spares);
    const size_t room = view.max_tiles - wanted.size();
    for (size_t index = 0; index < spares.size() && (spares[index].first < 0 || spares.size() - index > room);
         ++index) {
        let_go(spares[index].second);
    }
}

std::vector<TileRequest> TileFetcher::choose_requests(const std::vector<WantedTile>& plan) {
    const auto weight_of = [](const Request& request) { return request.candidate ? 1 : download_weight; };
    size_t weight = 0;
    for (const Request& request : requests_) weight += weight_of(request);
    // Until play can start, the link carries nothing else.
    const bool playable = std::ranges::all_of(
        plan, [&](const WantedTile& tile) { return !tile.needed_to_play || entries_.contains(tile.key); });

    std::vector<TileRequest> chosen;
    for (const auto& [key, urgency, needed_to_play] : plan) {
        if (weight + download_weight > max_request_weight) break;
        if (is_current(key) || find_request(key) != nullptr || (!playable && !needed_to_play)) continue;
        const HeldTile* held = tiles_.find(key);
        const TerrainForm form = form_for(key);
        const bool is_held = held != nullptr && held->tile->form() == form;
        const Request& request = requests_.emplace_back(
            Request{key, form, is_held ? CachedTile{*held->tile, entries_.at(key).hash} : cache_.find(key, form)});
        weight += weight_of(request);
        const bool has_parent = is_current(key.parent()) || find_request(key.parent()) != nullptr;
        chosen.push_back({key, request.candidate ? std::optional(request.candidate->hash) : std::nullopt,
                          has_parent && !needed_whole_.contains(key), form});
    }
    return chosen;
}

void TileFetcher::measure(const View& view, const std::vector<WantedTile>& plan) {
    progress_.view = view;
    progress_.wanted = int(plan.size());
    progress_.held = progress_.wanted_to_play = progress_.held_to_play = 0;
    progress_.tiles.clear();
    for (const WantedTile& tile : plan) {
        const bool held = is_current(tile.key);
        progress_.held += int(held);
        progress_.wanted_to_play += int(tile.needed_to_play);
        progress_.held_to_play += int(held && tile.needed_to_play);
        progress_.tiles.emplace_back(tile.key, held                                ? TileState::held
                                               : find_request(tile.key) != nullptr ? TileState::asked
                                                                                   : TileState::wanted);
    }
    for (const auto& [key, entry] : entries_) {
        if (entry.last_wanted != plan_count_) progress_.tiles.emplace_back(key, TileState::spare);
    }
}

void TileFetcher::save_patched() {
    for (const TileKey key : std::exchange(patched_, {})) cache_.store(key, pack_tile(*tiles_.find(key)->tile));
}

}  // namespace fellwalk
