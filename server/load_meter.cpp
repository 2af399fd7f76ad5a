#include "server/load_meter.hpp"

#include <spdlog/spdlog.h>

#include "net/company.hpp"

namespace fellwalk {

void LoadMeter::add(double time_s, double busy_s, size_t players) {
    constexpr double length_s = 1.0 / snapshots_per_second;
    if (interval_s_ <= 0) return;
    if (report_.began_s == 0) tick_ = report_ = {time_s};
    tick_.busy_s += busy_s;
    report_.busy_s += busy_s;
    if (time_s - tick_.began_s < length_s) return;
    worst_tick_s_ = std::max(worst_tick_s_, tick_.busy_s);
    tick_ = {time_s};
    if (time_s - report_.began_s < interval_s_) return;
    spdlog::info("load: {} players, {:.2f} ms a tick, {:.2f} ms at worst", players,
                 1e3 * length_s * report_.busy_s / (time_s - report_.began_s), 1e3 * worst_tick_s_);
    report_ = {time_s};
    worst_tick_s_ = 0;
}

}  // namespace fellwalk
