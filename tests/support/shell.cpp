#include "tests/support/shell.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>
#include <utility>

namespace fellwalk {
namespace {

std::string in_folder(const TempFolder& folder, const std::string& command) {
    return fmt::format("cd '{}' && PATH='{}':$PATH && {}", (folder / "").string(), FELLWALK_BIN_DIR, command);
}

}  // namespace

TempFolder::TempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "fellwalk-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Ran run_in(const TempFolder& folder, const std::string& command) {
    const int status = std::system(in_folder(folder, "{ " + command + "\n} >.out 2>.err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, text_of(folder / ".out"), text_of(folder / ".err")};
}

Background::Background(const TempFolder& folder, const std::string& command) {
    static int count = 0;
    log_ = folder / fmt::format(".log{}", ++count);
    std::string shell = "sh", flag = "-c",
                line = in_folder(folder, fmt::format("exec {} >'{}' 2>&1", command, log_.string()));
    const std::array<char*, 4> words{shell.data(), flag.data(), line.data(), nullptr};
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, words.data(), environ) != 0)
        throw std::runtime_error("cannot run " + command);
}

Background::~Background() {
    if (id_ != 0) stop(SIGKILL);
}

std::string Background::await(const std::string& text) const {
    for (int attempt = 0; attempt < 6'000; ++attempt, std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        const std::string log = text_of(log_);
        const size_t from = log.find(text), to = log.find('\n', from);
        if (to != std::string::npos) return log.substr(from + text.size(), to - from - text.size());
    }
    throw std::runtime_error(fmt::format("\"{}\" never came in: {}", text, text_of(log_)));
}

int Background::stop(int signal) {
    int status = 0;
    kill(id_, signal);
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string text_of(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

std::optional<std::string> sample_data(const std::string& name) {
    const std::filesystem::path file = std::filesystem::path(FELLWALK_SOURCE_DIR) / "../shared/data" / name;
    if (std::filesystem::exists(file)) return file.lexically_normal();
    fmt::print("Skipped: {} is absent.\n", file.string());
    return std::nullopt;
}

}  // namespace fellwalk
