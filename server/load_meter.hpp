// How much of each tick, the 50 ms between snapshots, a server's loop spends working.
#pragma once

#include <cstddef>

namespace fellwalk {

class LoadMeter {
public:
    // It logs this often, or at 0 never.
    explicit LoadMeter(double interval_s) : interval_s_(interval_s) {}

    void add(double time_s, double busy_s, size_t players);

private:
    struct Stretch {
        double began_s = 0, busy_s = 0;
    };

    double interval_s_;
    Stretch tick_, report_;
    double worst_tick_s_ = 0;
};

}  // namespace fellwalk
