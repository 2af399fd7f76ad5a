#include "net/transport/bulk_stream.hpp"

#include <algorithm>
#include <utility>

namespace fellwalk {
namespace {

constexpr size_t size_bytes = 4;
constexpr size_t budget_step_bytes = 4'000;
constexpr size_t greatest_budget_bytes = 48'000;  // ENet's window is 64 KiB, and the other channels need some.
constexpr double queueing_allowed_s = 0.035;

}  // namespace

void BulkSender::push(ByteSpan message) {
    for (size_t byte = 0; byte < size_bytes; ++byte) waiting_.push_back(uint8_t(message.size() >> (8 * byte)));
    waiting_.insert(waiting_.end(), message.begin(), message.end());
}

std::optional<Bytes> BulkSender::take_chunk(size_t max_bytes) {
    const size_t size = std::min(max_bytes, waiting_.size());
    if (size == 0 || in_flight_bytes_ + size > budget_bytes_) return std::nullopt;
    const auto end = waiting_.begin() + ptrdiff_t(size);
    Bytes chunk(waiting_.begin(), end);
    waiting_.erase(waiting_.begin(), end);
    in_flight_bytes_ += size;
    return chunk;
}

void BulkSender::adapt(double time_s, double round_trip_s) {
    least_round_trip_s_ = std::min(least_round_trip_s_, round_trip_s);
    // An idle stream learns nothing about the link.
    if (waiting_.empty() || time_s - adapted_s_ < round_trip_s) return;
    adapted_s_ = time_s;
    const bool queueing = round_trip_s > least_round_trip_s_ + queueing_allowed_s;
    budget_bytes_ = std::clamp(queueing ? budget_bytes_ * 3 / 4 : budget_bytes_ + budget_step_bytes, least_budget_bytes,
                               greatest_budget_bytes);
}

bool BulkReceiver::receive(ByteSpan chunk, size_t max_message_bytes, std::vector<Bytes>& messages) {
    while (!chunk.empty()) {
        const size_t wanted = size_.value_or(size_bytes);
        const ByteSpan taken = chunk.first(std::min(chunk.size(), wanted - partial_.size()));
        partial_.insert(partial_.end(), taken.begin(), taken.end());
        chunk = chunk.subspan(taken.size());
        if (partial_.size() < wanted) break;

        Bytes whole = std::exchange(partial_, {});
        if (std::exchange(size_, std::nullopt)) {
            messages.push_back(std::move(whole));
            continue;
        }
        size_t declared = 0;
        for (size_t byte = 0; byte < size_bytes; ++byte) declared |= size_t(whole[byte]) << (8 * byte);
        if (declared == 0 || declared > max_message_bytes) return false;
        size_ = declared;
    }
    return true;
}

}  // namespace fellwalk
