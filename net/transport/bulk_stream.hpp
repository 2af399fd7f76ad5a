// Large messages as a paced stream of chunks. ENet's own queue is shared by all channels and has no congestion
// control, so bulk data waits here, and is handed over only as fast as the link carries it away.
#pragma once

#include <deque>
#include <optional>

#include "world/base/bytes.hpp"

namespace fellwalk {

class BulkSender {
public:
    void push(ByteSpan message);

    // The next chunk, if the budget has room for it.
    std::optional<Bytes> take_chunk(size_t max_bytes);

    void acknowledge(size_t bytes) { in_flight_bytes_ -= bytes; }

    // Once a round trip, the budget grows; or it shrinks, if the round trip shows that a queue is building.
    void adapt(double time_s, double round_trip_s);

    size_t waiting_bytes() const { return waiting_.size(); }
    size_t budget_bytes() const { return budget_bytes_; }

private:
    static constexpr size_t least_budget_bytes = 8'000;

    std::deque<uint8_t> waiting_;
    size_t in_flight_bytes_ = 0, budget_bytes_ = least_budget_bytes;
    double adapted_s_ = 0, least_round_trip_s_ = 1e9;
};

class BulkReceiver {
public:
    // Adds the messages that `chunk` completes. Fails if one is declared larger than `max_message_bytes`.
    [[nodiscard]] bool receive(ByteSpan chunk, size_t max_message_bytes, std::vector<Bytes>& messages);

private:
    Bytes partial_;               // It grows only as bytes arrive, whatever size was declared.
    std::optional<size_t> size_;  // Nothing while `partial_` is collecting the size.
};

}  // namespace fellwalk
