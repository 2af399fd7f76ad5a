#include "server/program.hpp"

#include <CLI/CLI.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <atomic>
#include <csignal>

#include "net/commands.hpp"

namespace fellwalk {
namespace {

std::atomic<bool> interrupt_seen = false;

void on_interrupt(int signal) {
    interrupt_seen = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

int run_program(ProgramName program, int argc, char** argv, const std::function<void(CLI::App&)>& declare,
                const std::function<Result<>()>& work) {
    CLI::App app(program.purpose, program.name);
    spdlog::set_default_logger(spdlog::stderr_logger_mt(app.get_name()));
    spdlog::set_pattern("%Y-%m-%d %T %l: %v");
    app.set_version_flag("--version", app.get_name() + " " FELLWALK_VERSION);
    Result<> done;
    try {
        declare(app);
        app.parse(argc, argv);
        done = work();
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        done = fail("{}", error.what());
    }
    if (!done) fmt::print(stderr, "{}: {}\n", app.get_name(), printable(done.error().message));
    return done ? 0 : 1;
}

void defer_interrupts() {
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
}

bool interrupted() {
    return interrupt_seen;
}

}  // namespace fellwalk
