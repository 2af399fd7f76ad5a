// A scratch folder in which to run the real programs.
#pragma once

#include <algorithm>

#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"

namespace fellwalk {

struct Terminal {
    TempFolder folder;

    // What a command that must succeed prints.
    std::string ok(const std::string& command) const {
        const Ran ran = run_in(folder, command);
        if (ran.status != 0) FAIL(command, " gave ", ran.status, ": ", ran.out, ran.err);
        return ran.out;
    }

    // The one line that a command which must fail gives as its reason.
    std::string refusal(const std::string& command) const {
        const Ran ran = run_in(folder, command);
        CAPTURE(command);
        CAPTURE(ran.err);
        CHECK(ran.status == 1);
        CHECK(std::ranges::count(ran.err, '\n') == 1);
        return ran.err;
    }

    double height(const std::string& world, double x_m, double z_m) const {
        return std::stod(ok(fmt::format("fellwalk-world height {} --at {},{}", world, x_m, z_m)));
    }
};

struct ServerProcess {
    Background process;
    std::string address, url;

    ServerProcess(const TempFolder& folder, const std::string& arguments)
        : process(folder, "fellwalk-server " + arguments +
                              (arguments.find("--listen") == std::string::npos ? " --listen 127.0.0.1:0" : "")),
          address(process.await(" on ")),
          url("fell://" + address) {}
};

}  // namespace fellwalk
