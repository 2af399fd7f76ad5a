#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>
#include <spdlog/spdlog.h>

#include "tests/support/shell.hpp"

int main(int argc, char** argv) {
    // Keys, caches and worlds go to a folder of our own, and property tests always try the same cases.
    const fellwalk::TempFolder home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"}) {
        setenv(variable, (home / variable).c_str(), 1);
    }
    setenv("RC_PARAMS", "seed=1 max_success=60", 0);
    spdlog::set_level(spdlog::level::err);
    return doctest::Context(argc, argv).run();
}
