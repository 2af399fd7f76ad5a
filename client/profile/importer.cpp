#include "client/profile/importer.hpp"

#include <uv.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "client/profile/saves.hpp"

namespace fellwalk {
namespace {

constexpr const char* walking_spacing_m = "1";

// One of the tool's output streams.
struct Output {
    uv_pipe_t pipe{};
    std::array<char, 4'096> buffer{};
    std::string text;

    uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(&pipe); }

    uv_stdio_container_t open(uv_loop_t& loop) {
        uv_pipe_init(&loop, &pipe, 0);
        pipe.data = this;
        return {uv_stdio_flags(UV_CREATE_PIPE | UV_WRITABLE_PIPE), {stream()}};
    }

    void gather() {
        const auto lend = [](uv_handle_t* handle, size_t, uv_buf_t* room) {
            Output& output = *static_cast<Output*>(handle->data);
            *room = uv_buf_init(output.buffer.data(), unsigned(output.buffer.size()));
        };
        uv_read_start(stream(), lend, [](uv_stream_t* from, ssize_t count, const uv_buf_t* room) {
            if (count < 0) uv_read_stop(from);
            if (count > 0) static_cast<Output*>(from->data)->text.append(room->base, size_t(count));
        });
    }
};

// "fellwalk-world: REASON" is the last line.
std::string reason_in(std::string_view errors) {
    constexpr std::string_view prefix = "fellwalk-world: ";
    const size_t start = errors.rfind(prefix);
    if (start == std::string::npos) return "the import stopped before it was done";
    errors.remove_prefix(start + prefix.size());
    return std::string(errors.substr(0, errors.find_first_of("\r\n")));
}

}  // namespace

struct Importer::Process {
    uv_loop_t loop{};
    uv_process_t child{};
    Output out, errors;
    Result<> started;
    bool has_loop = false, is_running = false, has_succeeded = false;

    Result<> start(std::vector<std::string> words) {
        if (const int error = uv_loop_init(&loop); error != 0) return fail("cannot import: {}", uv_strerror(error));
        has_loop = true;
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        std::array<uv_stdio_container_t, 3> streams{{{UV_IGNORE}, out.open(loop), errors.open(loop)}};
        const auto on_exit = [](uv_process_t* ended, int64_t status, int signal) {
            Process& process = *static_cast<Process*>(ended->data);
            process.is_running = false;
            process.has_succeeded = status == 0 && signal == 0;
        };
        const uv_process_options_t options{.exit_cb = on_exit,
                                           .file = arguments[0],
                                           .args = arguments.data(),
                                           .flags = UV_PROCESS_WINDOWS_HIDE,
                                           .stdio_count = int(streams.size()),
                                           .stdio = streams.data()};
        if (const int error = uv_spawn(&loop, &child, &options); error != 0)
            return fail("importing needs {}: {}", words[0], uv_strerror(error));
        child.data = this;
        is_running = true;
        out.gather();
        errors.gather();
        return {};
    }
};

Importer::Importer(const std::filesystem::path& tool, const std::vector<std::filesystem::path>& files)
    : world_(unused_save(files.front().stem().string(), ".fell")), process_(std::make_unique<Process>()) {
    std::error_code ignored;  // If the folder cannot be made, the tool says why.
    std::filesystem::create_directories(world_.parent_path(), ignored);
    std::vector<std::string> words{tool.string(), "import", "--max-spacing", walking_spacing_m, world_.string()};
    // In full, so that no name is taken for an option.
    for (const std::filesystem::path& file : files) words.push_back(std::filesystem::absolute(file, ignored).string());
    process_->started = process_->start(std::move(words));
}

Importer::~Importer() {
    if (!process_->has_loop) return;
    uv_loop_t* loop = &process_->loop;
    if (process_->is_running) uv_process_kill(&process_->child, SIGTERM);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_walk(
        loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

Result<bool> Importer::poll() {
    if (!process_->started) return fail(process_->started);
    if (uv_run(&process_->loop, UV_RUN_NOWAIT) != 0) return false;
    if (process_->has_succeeded) return true;
    return fail("{}", reason_in(process_->errors.text));
}

// The tool's lines read "Importing [####    ]  40%, 3 s left".
double Importer::progress() const {
    const std::string& text = process_->errors.text;
    const size_t bar_end = text.rfind("] ");
    return bar_end == std::string::npos ? 0 : std::clamp(std::strtod(&text[bar_end + 1], nullptr) / 100, 0.0, 1.0);
}

const std::string& Importer::report() const {
    return process_->out.text;
}

}  // namespace fellwalk
