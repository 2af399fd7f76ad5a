#include "world/packing/miss_coder.hpp"

#include <bit>

#include "world/base/serialize.hpp"
#include "world/packing/compression.hpp"

namespace fellwalk {
namespace {

constexpr int code_bits = 16;
constexpr uint8_t escape = 255;  // The whole code follows among the noise.

int noise_bits(unsigned expected) {
    return std::max(0, int(std::bit_width(expected)) - 2);
}

}  // namespace

void MissWriter::write(MissCode code, unsigned expected) {
    const int low_bits = noise_bits(expected);
    const int symbol = std::min<int>(code >> low_bits, escape);
    symbols_.push_back(uint8_t(symbol));
    write_bits(code, symbol == escape ? code_bits : low_bits);
}

void MissWriter::write_bits(unsigned value, int count) {
    pending_ |= uint64_t{value & ((1U << count) - 1)} << pending_count_;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8, pending_ >>= 8)
        noise_.push_back(uint8_t(pending_));
}

Bytes MissWriter::finish() && {
    write_bits(0, (8 - pending_count_) % 8);
    Bytes frame = compress(symbols_, Redundancy::skewed);
    Writer out;
    out.varint(frame.size());
    out.raw(frame);
    out.raw(noise_);
    return out.take();
}

std::optional<MissReader> MissReader::open(ByteSpan packed, size_t max_misses) {
    Reader in(packed);
    uint64_t frame_bytes = 0;
    if (!in.varint(frame_bytes) || frame_bytes > in.bytes_left()) return std::nullopt;
    const ByteSpan rest = packed.last(in.bytes_left());
    std::optional<Bytes> symbols = decompress(rest.first(frame_bytes), max_misses);
    if (!symbols) return std::nullopt;
    MissReader reader;
    reader.symbols_ = std::move(*symbols);
    reader.noise_ = rest.subspan(frame_bytes);
    return reader;
}

MissCode MissReader::read(unsigned expected) {
    const unsigned symbol = next_symbol_ < symbols_.size() ? symbols_[next_symbol_] : 0;
    ++next_symbol_;
    if (symbol == escape) return MissCode(read_bits(code_bits));
    const int low_bits = noise_bits(expected);
    return MissCode(symbol << low_bits | read_bits(low_bits));
}

unsigned MissReader::read_bits(int count) {
    for (; pending_count_ < count; pending_count_ += 8, ++next_noise_) {
        pending_ |= uint64_t{next_noise_ < noise_.size() ? noise_[next_noise_] : 0U} << pending_count_;
    }
    const auto value = unsigned(pending_ & ((1U << count) - 1));
    pending_ >>= count;
    pending_count_ -= count;
    return value;
}

}  // namespace fellwalk
