#include "client/session/asset_fetcher.hpp"

#include <spdlog/spdlog.h>

#include "client/session/asset_cache.hpp"
#include "world/base/files.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {

void AssetFetcher::want(const Outdoors& outdoors) {
    const std::map<Hash, AssetKind> before = std::exchange(wanted_, named_assets(outdoors));
    const auto is_unwanted = [&](const Hash& hash) { return !wanted_.contains(hash); };
    std::erase_if(assets_, [&](const auto& entry) { return is_unwanted(entry.first); });
    std::erase_if(file_bytes_, [&](const auto& entry) { return is_unwanted(entry.first); });
    std::erase_if(downloads_, [&](const Download& download) { return is_unwanted(download.hash); });
    std::erase_if(unsought_, is_unwanted);
    for (const auto& [hash, kind] : wanted_) {
        if (!before.contains(hash)) unsought_.push_back(hash);
    }
}

void AssetFetcher::seek_one() {
    const Hash hash = unsought_.back();
    unsought_.pop_back();
    if (const std::optional<std::string_view> name = stock_file(hash)) {
        finish(hash, read_file(cache_.stock_folder / *name, max_asset_bytes));
    } else if (std::optional<Bytes> file = find_cached_asset(cache_, hash)) {
        finish(hash, std::move(*file));
    } else {
        downloads_.push_back({hash});
    }
}

std::vector<AssetRequest> AssetFetcher::take_requests() {
    std::vector<AssetRequest> requests;
    for (Download& download : downloads_) {
        for (; parts_awaited_ < max_queued_asset_parts && download.parts_asked * asset_part_bytes < download.file_bytes;
             ++parts_awaited_)
            requests.push_back({download.hash, download.parts_asked++});
    }
    return requests;
}

void AssetFetcher::restart() {
    parts_awaited_ = 0;
    for (Download& download : downloads_) download.parts_asked = uint32_t(download.file.size() / asset_part_bytes);
}

void AssetFetcher::receive(const AssetPart& part) {
    if (parts_awaited_ > 0) --parts_awaited_;
    const auto download = std::ranges::find(downloads_, part.hash, &Download::hash);
    // It may answer a download that was given up.
    if (download == downloads_.end() || part.part * asset_part_bytes != download->file.size()) return;
    download->parts_asked = std::max(download->parts_asked, part.part + 1);
    const Result<> appended = append(*download, part);
    if (appended && download->file.size() < download->file_bytes) return;
    if (appended) cache_asset(cache_, part.hash, download->file);
    finish(part.hash, appended.map([&] { return std::move(download->file); }));
    downloads_.erase(download);
}

Result<> AssetFetcher::append(Download& download, const AssetPart& part) const {
    if (part.file_bytes == 0) return fail("the server does not have it");
    if (part.part == 0) {
        size_t total_bytes = download.file_bytes = part.file_bytes;
        for (const auto& [hash, bytes] : file_bytes_) total_bytes += bytes;
        for (const Download& other : downloads_) total_bytes += other.file.empty() ? 0 : other.file_bytes;
        if (total_bytes > max_total_asset_bytes)
            return fail("the world's assets are larger than {} MB", max_total_asset_bytes >> 20);
    }
    if (part.bytes.size() != std::min(asset_part_bytes, download.file_bytes - download.file.size()))
        return fail("a part of it has the wrong size");
    download.file.insert(download.file.end(), part.bytes.begin(), part.bytes.end());
    if (download.file.size() == download.file_bytes && hash_of(download.file) != download.hash)
        return fail("it does not match its hash");
    return {};
}

void AssetFetcher::finish(const Hash& hash, const Result<Bytes>& file) {
    Asset asset = file ? decode_asset(*file, wanted_.at(hash)) : Asset(file.error());
    if (!stock_file(hash)) {
        size_t total_bytes = decoded_bytes(asset);
        for (const auto& [other, bytes] : file_bytes_) total_bytes += decoded_bytes(*assets_.at(other));
        if (total_bytes > max_total_decoded_bytes)
            asset = Error{fmt::format("the world's assets need more than {} MB", max_total_decoded_bytes >> 20)};
        file_bytes_[hash] = file ? file->size() : 0;
    }
    if (const auto* error = std::get_if<Error>(&asset))
        spdlog::warn("a placeholder shows for an asset: {}", printable(error->message));
    assets_[hash] = std::make_shared<const Asset>(std::move(asset));
}

}  // namespace fellwalk
