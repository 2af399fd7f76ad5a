#include "tests/bench/process.hpp"

#include <unistd.h>

#include <ctime>
#include <fstream>
#include <sstream>

namespace fellwalk {
namespace {

double clock_ms(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
}

}  // namespace

double process_age_ms() {
    constexpr int fields_from_name_to_start = 20;
    std::string line, start_ticks;
    std::getline(std::ifstream("/proc/self/stat"), line);
    std::istringstream after_name(line.substr(line.rfind(')') + 1));
    for (int field = 0; field < fields_from_name_to_start; ++field) after_name >> start_ticks;
    return clock_ms(CLOCK_BOOTTIME) - 1e3 * std::stod(start_ticks) / double(sysconf(_SC_CLK_TCK));
}

double cpu_ms() {
    return clock_ms(CLOCK_PROCESS_CPUTIME_ID);
}

double memory_mb(const std::string& field, const std::string& process) {
    std::ifstream status("/proc/" + process + "/status");
    std::string word;
    while (status >> word && word != field + ":") continue;
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

}  // namespace fellwalk
