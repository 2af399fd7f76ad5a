// What Linux knows about a process.
#pragma once

#include <string>

namespace fellwalk {

// From the start of this process, dynamic linking included.
double process_age_ms();

// Over all of this process's threads.
double cpu_ms();

// A line of /proc/PID/status, such as "VmHWM" (the peak) or "VmRSS".
double memory_mb(const std::string& field, const std::string& process = "self");

}  // namespace fellwalk
