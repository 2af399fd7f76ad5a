#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

double Outdoors::hour_at(int64_t server_time_ms) const {
    const double days = day_minutes > 0 ? (double(server_time_ms) - double(hour_set_ms)) / 60'000 / day_minutes : 0;
    const double hours = hour + 24 * days;
    return hours - 24 * std::floor(hours / 24);
}

const ObjectKind* Outdoors::find_kind(uint16_t id) const {
    const auto kind = std::ranges::lower_bound(catalogue, id, {}, &ObjectKind::id);
    return kind != catalogue.end() && kind->id == id ? &*kind : nullptr;
}

}  // namespace fellwalk
