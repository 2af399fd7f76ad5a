// What every Fellwalk program does around its own work: flags, logging, signals and exit codes.
#pragma once

#include <functional>

#include "world/base/result.hpp"

namespace CLI {
class App;
}

namespace fellwalk {

struct ProgramName {
    const char* name;
    const char* purpose;
};

// Parses the command line with the options that `declare` adds, and runs `work`. Returns the exit code: 0, or 1 for a
// failure, which gets one line on standard error, or 2 for wrong usage.
int run_program(ProgramName program, int argc, char** argv, const std::function<void(CLI::App&)>& declare,
                const std::function<Result<>()>& work);

// From now on SIGINT and SIGTERM only ask the program to stop, so that it can finish cleanly. A second one ends it.
void defer_interrupts();
bool interrupted();

}  // namespace fellwalk
