// Bounded binary reading and writing. A type has one `serialize(stream, value)` for both directions, in which
// every field states its limits. A Reader checks the limit and the bytes left before it stores or allocates.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <string>
#include <variant>

#include "world/base/bytes.hpp"

namespace fellwalk {

// Interleaves signs (0, -1, 1, -2, ...) so that small magnitudes stay small.
constexpr uint64_t zigzag(int64_t value) {
    return (uint64_t(value) << 1) ^ uint64_t(value >> 63);
}

constexpr int64_t unzigzag(uint64_t code) {
    return int64_t(code >> 1) ^ -int64_t(code & 1);
}

// The fields that both directions build from `varint` and `raw`.
template <class Stream>
class StreamFields {
public:
    template <class T>
    [[nodiscard]] bool integer(T& value, int64_t low = std::numeric_limits<T>::min(),  // NOLINT(*-signed-char-misuse)
                               int64_t high = std::numeric_limits<T>::max()) {
        uint64_t code = zigzag(int64_t(value));  // NOLINT(bugprone-signed-char-misuse): an int8_t is a number here.
        if (!self().varint(code)) return false;
        const int64_t coded = unzigzag(code);
        if (coded < low || coded > high) return false;
        if constexpr (Stream::reads) value = T(coded);
        return true;
    }

    template <class Enum>
    [[nodiscard]] bool choice(Enum& value, Enum last) {
        return integer(value, 0, int64_t(last));
    }

    // Exact to the bit. NaN is outside every range.
    [[nodiscard]] bool real(double& value, double low, double high) {
        auto bits = std::bit_cast<int64_t>(value);
        if (!integer(bits)) return false;
        if constexpr (Stream::reads) value = std::bit_cast<double>(bits);
        return value >= low && value <= high;
    }

    template <class ByteString>
    [[nodiscard]] bool bytes(ByteString& value, size_t max_size) {
        return sized(value, max_size) && self().raw({reinterpret_cast<uint8_t*>(value.data()), value.size()});
    }

    template <class T>
    [[nodiscard]] bool list(std::vector<T>& items, size_t max_size) {
        return sized(items, max_size) && std::ranges::all_of(items, [&](T& item) { return serialize(self(), item); });
    }

    template <class T>
    [[nodiscard]] bool optional(std::optional<T>& value) {
        bool present = value.has_value();
        if (!integer(present)) return false;
        if (present && !value) value = T{};
        return !present || serialize(self(), *value);
    }

    // The alternative's index, then its fields: new alternatives go last.
    template <class... Kinds>
    [[nodiscard]] bool one_of(std::variant<Kinds...>& value) {
        size_t index = value.index();
        if (!integer(index, 0, sizeof...(Kinds) - 1)) return false;
        if constexpr (Stream::reads) {
            size_t next = 0;
            ((next++ == index ? void(value = Kinds{}) : void()), ...);
        }
        return std::visit([&](auto& kind) { return serialize(self(), kind); }, value);
    }

private:
    Stream& self() { return static_cast<Stream&>(*this); }

    template <class Container>
    bool sized(Container& items, size_t max_size) {
        size_t size = items.size();
        if (!integer(size, 0, int64_t(max_size))) return false;
        if constexpr (Stream::reads) {
            if (size > self().bytes_left()) return false;  // Every item takes a byte or more.
            items.resize(size);
        }
        return true;
    }
};

class Writer : public StreamFields<Writer> {
public:
    static constexpr bool reads = false;

    bool varint(uint64_t value) {
        for (; value >= 0x80; value >>= 7) written_.push_back(uint8_t(value | 0x80));
        written_.push_back(uint8_t(value));
        return true;
    }

    bool raw(std::span<uint8_t> data) {
        std::ranges::copy(data, std::back_inserter(written_));
        return true;
    }

    Bytes take() { return std::move(written_); }

private:
    Bytes written_;
};

class Reader : public StreamFields<Reader> {
public:
    static constexpr bool reads = true;

    explicit Reader(ByteSpan data) : left_(data) {}

    [[nodiscard]] bool varint(uint64_t& value) {
        value = 0;
        for (int shift = 0; shift < 64 && !left_.empty(); shift += 7) {
            const uint8_t byte = left_.front();
            left_ = left_.subspan(1);
            value |= uint64_t(byte & 0x7f) << shift;
            if (byte < 0x80) return true;
        }
        return false;
    }

    [[nodiscard]] bool raw(std::span<uint8_t> data) {
        if (data.size() > left_.size()) return false;
        std::copy_n(left_.begin(), data.size(), data.begin());
        left_ = left_.subspan(data.size());
        return true;
    }

    size_t bytes_left() const { return left_.size(); }

private:
    ByteSpan left_;
};

// Empty if a field is outside its own limits, which no Reader accepts.
template <class T>
Bytes to_bytes(const T& value) {
    Writer writer;
    // One function serves both directions, so it takes a mutable value; a Writer never changes it.
    return serialize(writer, const_cast<T&>(value)) ? writer.take() : Bytes{};
}

// Nothing unless `data` is exactly one valid T.
template <class T>
std::optional<T> from_bytes(ByteSpan data) {
    Reader reader(data);
    T value{};
    if (!serialize(reader, value) || reader.bytes_left() > 0) return std::nullopt;
    return value;
}

template <class Stream, class... Kinds>
[[nodiscard]] bool serialize(Stream& stream, std::variant<Kinds...>& value) {
    return stream.one_of(value);
}

}  // namespace fellwalk
