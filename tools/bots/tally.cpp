#include "tools/bots/tally.hpp"

#include "net/company.hpp"

namespace fellwalk {

void Histogram::add(double seconds) {
    ++counts_[size_t(std::clamp(std::ceil(1e3 * seconds), 0.0, double(counts_.size() - 1)))];
    ++total_;
}

int Histogram::percentile_ms(double share) const {
    int ms = 0;
    for (int64_t within = counts_[0]; double(within) < share * double(total_);) within += counts_[++ms];
    return ms;
}

void print_tally(const Tally& tally, bool as_json) {
    const auto ratio = [](double part, double whole) { return whole > 0 ? part / whole : 0; };
    // Of those that were due, whether or not the server got round to sending them.
    const double share = std::min(1.0, ratio(double(tally.snapshots), snapshots_per_second * tally.player_seconds));
    const std::vector<std::pair<const char*, double>> figures{
        {"players", tally.players},
        {"connected", tally.connected},
        {"dropped", tally.dropped},
        {"seconds_to_join", tally.seconds_to_join},
        {"snapshots_received_share", share},
        {"input_ack_p50_ms", tally.input_acks.percentile_ms(0.5)},
        {"input_ack_p99_ms", tally.input_acks.percentile_ms(0.99)},
        {"snapshot_bytes_per_s_max", std::ceil(tally.most_snapshot_bytes_per_s)},
        {"others_per_snapshot", ratio(double(tally.sightings), double(tally.snapshots))},
        {"mean_speed_m_per_s", ratio(tally.walked_m, tally.player_seconds)},
        {"tiles_received", tally.tiles}};
    if (as_json) fmt::print("{{\n");
    for (const auto& figure : figures) {
        const double value = std::round(figure.second * 1e4) / 1e4;
        as_json ? fmt::print("  \"{}\": {}{}\n", figure.first, value, &figure == &figures.back() ? "\n}" : ",")
                : fmt::print("{:<26}{}\n", figure.first, value);
    }
}

}  // namespace fellwalk
