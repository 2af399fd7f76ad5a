#pragma once

#include <algorithm>
#include <chrono>

namespace fellwalk {

// From an arbitrary start. It never steps back.
inline double now_s() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline int64_t unix_time_ms() {
    return std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

// A token bucket: a steady rate, with bursts up to a limit.
class Allowance {
public:
    Allowance(double per_second, double burst) : per_second_(per_second), burst_(burst), left_(burst) {}

    bool take(double amount, double time_s) {
        left_ = std::min(burst_, left_ + per_second_ * std::max(0.0, time_s - filled_s_));
        filled_s_ = time_s;
        if (left_ < amount) return false;
        left_ -= amount;
        return true;
    }

private:
    double per_second_, burst_, left_, filled_s_ = 0;
};

}  // namespace fellwalk
