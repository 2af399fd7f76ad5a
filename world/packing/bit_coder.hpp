// Adaptive binary arithmetic coding, in the carry-free form of Mahoney's "Data Compression Explained".
//
// A model is one function template that serves both directions. It hands each value to the coder, and goes on with the
// value that comes back: a BitWriter returns what it was given, and a BitReader ignores that and returns what it read.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "world/base/serialize.hpp"

namespace fellwalk {

// How likely a bit is to be set, learnt from the bits that it has coded.
class Odds {
public:
    // The last value of the span from `low` to `high` that stands for a set bit.
    uint32_t split(uint32_t low, uint32_t high) const {
        return low + uint32_t(uint64_t{high - low} * (state_ >> 16 | 1) >> 16);
    }

    // A running mean of the first bits, which forgets the oldest once there are many.
    void learn(bool bit) {
        const uint32_t seen = state_ & max_seen;
        const int64_t miss = (bit ? 0xffffff : 0) - int64_t{state_ >> 8};
        state_ += (uint32_t(miss * rates[seen] >> 16) << 8) + uint32_t(seen < max_seen);
    }

private:
    static constexpr uint32_t max_seen = 255;
    static constexpr auto rates = [] {
        std::array<uint16_t, max_seen + 1> by_seen{};
        for (size_t seen = 0; seen < by_seen.size(); ++seen) by_seen[seen] = uint16_t(2 * 65'536 / (2 * seen + 4));
        return by_seen;
    }();

    uint32_t state_ = 1U << 31;  // 24 bits of chance, over a count of the bits seen.
};

class BitWriter {
public:
    static constexpr bool reads = false;

    bool code(Odds& odds, bool bit) {
        const uint32_t split = odds.split(low_, high_);
        high_ = bit ? split : high_;
        low_ = bit ? low_ : split + 1;
        odds.learn(bit);
        for (; (low_ ^ high_) >> 24 == 0; low_ <<= 8, high_ = high_ << 8 | 255) out_.push_back(uint8_t(low_ >> 24));
        return bit;
    }

    Bytes finish() && {
        out_.push_back(uint8_t(high_ >> 24));
        return std::move(out_);
    }

private:
    Bytes out_;
    uint32_t low_ = 0, high_ = ~0U;
};

// Past the end it reads zeros, and `is_spent` then fails.
class BitReader {
public:
    static constexpr bool reads = true;

    explicit BitReader(ByteSpan in) : in_(in) {
        while (next_ < sizeof(window_)) shift_in();
    }

    bool code(Odds& odds, bool /*unknown*/) {
        const uint32_t split = odds.split(low_, high_);
        const bool bit = window_ <= split;
        high_ = bit ? split : high_;
        low_ = bit ? low_ : split + 1;
        odds.learn(bit);
        for (; (low_ ^ high_) >> 24 == 0; low_ <<= 8, high_ = high_ << 8 | 255) shift_in();
        return bit;
    }

    // Every byte was read, and no more.
    bool is_spent() const { return next_ + 1 == in_.size() + sizeof(window_); }

private:
    void shift_in() {
        window_ = window_ << 8 | (next_ < in_.size() ? in_[next_] : 0U);
        ++next_;
    }

    ByteSpan in_;
    size_t next_ = 0;
    uint32_t low_ = 0, high_ = ~0U, window_ = 0;
};

// Learns how often each value of `Bits` bits comes up.
template <int Bits>
class SymbolOdds {
public:
    template <class Coder>
    unsigned code(Coder& coder, unsigned symbol) {
        unsigned node = 1;
        for (int bit = Bits - 1; bit >= 0; --bit) node = 2 * node + coder.code(tree_[node], (symbol >> bit & 1) != 0);
        return node - (1U << Bits);
    }

private:
    std::array<Odds, size_t{1} << Bits> tree_;
};

// For numbers below 2^17 that are mostly small: the count of a number's bits in unary, and then the bits.
class NumberOdds {
public:
    template <class Coder>
    unsigned code(Coder& coder, unsigned number) {
        unsigned width = 0;
        while (width < max_width && coder.code(wider_[width], number >> width != 0)) ++width;
        if (width == 0) return 0;
        unsigned value = 1;
        for (int bit = int(width) - 2; bit >= 0; --bit) {
            Odds& odds = value < learnt_prefixes ? top_bits_[width][value] : low_bits_;
            value = 2 * value + coder.code(odds, (number >> bit & 1) != 0);
        }
        return value;
    }

    // The value as its difference from a guess, wrapping.
    template <class Coder>
    uint16_t code_near(Coder& coder, uint16_t value, int guess) {
        return uint16_t(guess + unzigzag(code(coder, unsigned(zigzag(int16_t(value - guess))))));
    }

private:
    static constexpr unsigned max_width = 17, learnt_prefixes = 4;

    std::array<Odds, max_width> wider_;
    std::array<std::array<Odds, learnt_prefixes>, max_width + 1> top_bits_;
    Odds low_bits_;
};

}  // namespace fellwalk
