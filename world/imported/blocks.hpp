// The pieces in which an imported source is stored. Their packing is many times quicker than a tile's, since an import
// packs everything, and a visit unpacks only a little.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "world/base/bytes.hpp"
#include "world/base/result.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// Worlds store these numbers.
enum class Layer {
    raster,   // The source's samples, as steps. Level 0 only.
    summary,  // For each tile above the source's level: its measured errors and, from the stored level up, its heights.
    weights   // This and the next three: a channel of the splat map. Each level is half the size of the last.
};

constexpr Layer weight_layer(int channel) {
    return Layer(int(Layer::weights) + channel);
}

// A block starts at `place.samples()`, among the samples of its own layer and level.
struct BlockKey {
    Layer layer = Layer::raster;
    TileKey place;

    auto operator<=>(const BlockKey&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the implicit 0.
};

struct Block {
    Heights values;
    StopErrors stop_errors{};
};

Bytes pack_block(const Block& block);
std::optional<Block> unpack_block(TileKey place, ByteSpan packed);

// Several threads may call a sink at once. A fetch is called by one at a time.
using BlockSink = std::function<void(BlockKey, const Bytes&)>;
using BlockFetch = std::function<Result<Bytes>(BlockKey)>;

// Cuts up `values`, whose north-west corner must be that of a block.
void store_blocks(Layer layer, int level, const Heights& values, const BlockSink& sink);

// Keeps the latest blocks unpacked. Any thread may use it.
class BlockCache {
public:
    explicit BlockCache(BlockFetch fetch) : fetch_(std::move(fetch)) {}

    // A block that cannot be read is empty, and `watch` says why.
    std::shared_ptr<const Block> find(BlockKey key);

    // The samples of `rect` in a layer that covers `whole`. Beyond that, its edge repeats.
    Heights read(Layer layer, int level, const SampleRect& whole, const SampleRect& rect);

    // Runs `work`, and fails if a block could not be read meanwhile.
    Result<> watch(const std::function<void()>& work);

private:
    BlockFetch fetch_;
    std::mutex mutex_;
    std::map<BlockKey, std::shared_ptr<const Block>> recent_, older_;
    size_t failures_ = 0;
    Error last_failure_;
};

}  // namespace fellwalk
