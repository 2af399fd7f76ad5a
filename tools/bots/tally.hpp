// What a swarm of bots measures.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fellwalk {

// Times, to the millisecond.
class Histogram {
public:
    void add(double seconds);

    // The least time that this share of them do not pass.
    int percentile_ms(double share) const;

private:
    std::vector<int64_t> counts_ = std::vector<int64_t>(30'000);
    int64_t total_ = 0;
};

struct Tally {
    int players = 0, connected = 0, dropped = 0;
    std::string first_trouble;  // Why the first bot that failed did.
    double seconds_to_join = 0;

    // The rest count only while a bot is being measured.
    double player_seconds = 0;
    int64_t snapshots = 0, sightings = 0, tiles = 0;
    double most_snapshot_bytes_per_s = 0;  // For any one bot, with every header down to IP's.
    double walked_m = 0;
    Histogram input_acks;  // From the moment that an input is made.
};

void print_tally(const Tally& tally, bool as_json);

}  // namespace fellwalk
