// Turns prediction misses into bytes that zstd's Huffman coder packs well.
//
// One table must serve smooth valleys and rough crests alike. So each miss is scaled by the size of the misses around
// it: its top bits become a byte for zstd, and the bits below, which are noise, are stored as they are.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"

namespace fellwalk {

// A miss with its sign folded into the lowest bit. Misses wrap at 16 bits, as the heights do.
using MissCode = uint16_t;

class MissWriter {
public:
    // `expected` is the typical code nearby, which the reader must know too.
    void write(MissCode code, unsigned expected);
    void write_bits(unsigned value, int count);

    Bytes finish() &&;

private:
    Bytes symbols_, noise_;
    uint64_t pending_ = 0;
    int pending_count_ = 0;
};

// Past the end, it gives zeros, and `is_spent` then fails.
class MissReader {
public:
    static std::optional<MissReader> open(ByteSpan packed, size_t max_misses);

    MissCode read(unsigned expected);
    unsigned read_bits(int count);

    // Every byte was read, and no more.
    bool is_spent() const { return next_symbol_ == symbols_.size() && next_noise_ == noise_.size(); }

private:
    Bytes symbols_;
    ByteSpan noise_;
    size_t next_symbol_ = 0, next_noise_ = 0;
    uint64_t pending_ = 0;
    int pending_count_ = 0;
};

}  // namespace fellwalk
