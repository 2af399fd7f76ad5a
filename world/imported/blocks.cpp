#include "world/imported/blocks.hpp"

#include <tbb/parallel_for.h>

#include <numeric>
#include <utility>

#include "world/packing/compression.hpp"
#include "world/packing/packed_tile.hpp"

namespace fellwalk {
namespace {

constexpr size_t blocks_per_generation = 128;

struct PackedBlock {
    StopErrors stop_errors{};
    int width = 0, depth = 0;
    uint16_t base = 0;  // Each value is `base` plus a number shifted left: whole metres leave the low bits unused.
    int shift = 0;
    Bytes misses;
};

template <class Stream>
bool serialize(Stream& stream, PackedBlock& block) {
    return serialize(stream, block.stop_errors) && stream.integer(block.width, 0, tile_samples) &&
           stream.integer(block.depth, 0, tile_samples) && stream.integer(block.base) &&
           stream.integer(block.shift, 0, 15) && stream.bytes(block.misses, max_packed_image_bytes);
}

// How far each number is from the plane through its neighbours to the west, north and north-west, modulo 65,536. All
// the low bytes come before the high ones, which are mostly zero.
Bytes misses_of(std::vector<uint16_t> numbers, size_t width) {
    const size_t count = numbers.size();
    std::vector<uint16_t> rises = numbers;
    for (size_t at = width; at < count; ++at) rises[at] = uint16_t(numbers[at] - numbers[at - width]);
    for (size_t at = 1; at < count; ++at) numbers[at] = uint16_t(rises[at] - rises[at - 1]);
    Bytes planes(2 * count);
    uint8_t *const low = planes.data(), *const high = low + count;
    const uint16_t* const misses = numbers.data();
    for (size_t at = 0; at < count; ++at) {
        const auto code = uint16_t(misses[at] << 1 ^ int16_t(misses[at]) >> 15);
        low[at] = uint8_t(code);
        high[at] = uint8_t(code >> 8);
    }
    return planes;
}

void undo_misses(ByteSpan planes, size_t width, std::span<uint16_t> numbers) {
    const size_t count = numbers.size();
    for (size_t at = 0; at < count; ++at) {
        const int code = planes[at] | planes[count + at] << 8;
        numbers[at] = uint16_t(code >> 1 ^ -(code & 1));
    }
    std::partial_sum(numbers.begin(), numbers.end(), numbers.begin(),
                     [](uint16_t sum, uint16_t miss) { return uint16_t(sum + miss); });
    for (size_t at = width; at < count; ++at) numbers[at] = uint16_t(numbers[at] + numbers[at - width]);
}

SampleRect blocks_over(const SampleRect& rect) {
    return {rect.west / tile_cells, rect.north / tile_cells, rect.east / tile_cells, rect.south / tile_cells};
}

}  // namespace

Bytes pack_block(const Block& block) {
    PackedBlock packed{block.stop_errors};
    if (!block.values.empty()) {
        std::vector<uint16_t> numbers(block.values.values().begin(), block.values.values().end());
        const uint16_t first = numbers.front();
        uint16_t used_bits = 1 << 15;
        for (const uint16_t value : numbers) used_bits |= uint16_t(value ^ first);
        const int shift = std::countr_zero(used_bits);
        for (uint16_t& value : numbers) value = uint16_t(value >> shift);
        const SampleRect& rect = block.values.rect();
        packed = {block.stop_errors,
                  rect.width(),
                  rect.depth(),
                  uint16_t(first % (1 << shift)),
                  shift,
                  compress(misses_of(std::move(numbers), rect.width()), Redundancy::skewed)};
    }
    // SQLite has no checksums, and damage here would otherwise become land.
    Bytes bytes = to_bytes(packed);
    const Hash hash = hash_of(bytes);
    bytes.insert(bytes.end(), hash.bytes.begin(), hash.bytes.end());
    return bytes;
}

std::optional<Block> unpack_block(TileKey place, ByteSpan packed) {
    if (packed.size() < sizeof(Hash)) return std::nullopt;
    const ByteSpan body = packed.first(packed.size() - sizeof(Hash));
    if (!std::ranges::equal(hash_of(body).bytes, packed.last(sizeof(Hash)))) return std::nullopt;
    const std::optional<PackedBlock> fields = from_bytes<PackedBlock>(body);
    if (!fields) return std::nullopt;
    const SampleRect at = place.samples();
    Block block{Heights({at.west, at.north, at.west + fields->width - 1, at.north + fields->depth - 1}),
                fields->stop_errors};
    const std::span<uint16_t> values = block.values.values();
    if (values.empty()) return block;
    const std::optional<Bytes> planes = decompress(fields->misses, values.size_bytes());
    if (!planes || planes->size() != values.size_bytes()) return std::nullopt;
    undo_misses(*planes, fields->width, values);
    const int base = fields->base, shift = fields->shift;
    for (uint16_t& value : values) value = uint16_t(base + (unsigned{value} << shift));
    return block;
}

void store_blocks(Layer layer, int level, const Heights& values, const BlockSink& sink) {
    const SampleRect blocks = blocks_over(values.rect());
    tbb::parallel_for(0, int(blocks.count()), [&](int index) {
        const TileKey place{level, blocks.west + index % blocks.width(), blocks.north + index / blocks.width()};
        const SampleRect at = place.samples();
        sink({layer, place},
             pack_block({values.cropped(values.rect().overlap({at.west, at.north, at.east - 1, at.south - 1}))}));
    });
}

std::shared_ptr<const Block> BlockCache::find(BlockKey key) {
    std::unique_lock lock(mutex_);
    for (const auto* generation : {&recent_, &older_}) {
        if (const auto found = generation->find(key); found != generation->end()) return found->second;
    }
    const Result<Bytes> packed = fetch_(key);
    lock.unlock();
    std::optional<Block> block = packed ? unpack_block(key.place, *packed) : std::nullopt;
    lock.lock();
    if (!block) {
        ++failures_;
        last_failure_ =
            packed ? Error{fmt::format("block {} of its source is corrupt", key.place.name())} : packed.error();
        return std::make_shared<const Block>();
    }
    if (recent_.size() >= blocks_per_generation) older_ = std::exchange(recent_, {});
    return recent_[key] = std::make_shared<const Block>(std::move(*block));
}

Heights BlockCache::read(Layer layer, int level, const SampleRect& whole, const SampleRect& rect) {
    const SampleRect inside{std::clamp(rect.west, 0, whole.east), std::clamp(rect.north, 0, whole.south),
                            std::clamp(rect.east, 0, whole.east), std::clamp(rect.south, 0, whole.south)};
    // A summary holds its far edges too, so the last samples of that layer begin no block.
    const SampleRect all = blocks_over(layer == Layer::summary ? whole.grown(-1) : whole), over = blocks_over(inside);
    Heights values(inside);
    for_each_sample({std::min(over.west, all.east), std::min(over.north, all.south), std::min(over.east, all.east),
                     std::min(over.south, all.south)},
                    [&](int x, int z) {
                        values.paste(find({layer, {level, x, z}})->values);
                    });
    if (inside == rect) return values;
    return Heights::from(rect, [&](int x, int z) { return values.clamped(x, z); });
}

Result<> BlockCache::watch(const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    const size_t before = failures_;
    lock.unlock();
    work();
    lock.lock();
    return failures_ == before ? Result<>{} : tl::unexpected(last_failure_);
}

}  // namespace fellwalk
