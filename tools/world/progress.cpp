#include "tools/world/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double quiet_s = 0.3;
constexpr int bar_width = 40;

}  // namespace

Progress::Progress(std::string label, size_t total)
    : label_(std::move(label)), total_(std::max<size_t>(total, 1)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    if (on_terminal_ && shown_percent_ >= 0) std::fputc('\n', stderr);
}

void Progress::advance(size_t amount) {
    const std::scoped_lock lock(mutex_);
    // Timed from the first piece of work, so that a slow start does not make a bar of a job that is one piece.
    if (done_ == 0) started_s_ = now_s();
    done_ = std::min(done_ + amount, total_);
    const int stride = on_terminal_ ? 1 : 10, percent = int(100 * done_ / total_) / stride * stride;
    const double elapsed_s = now_s() - started_s_;
    if (percent == shown_percent_ || elapsed_s < quiet_s) return;
    shown_percent_ = percent;
    fmt::print(stderr, "{} [{:<{}}] {:3}%, {:.0f} s left  {}", label_, std::string(percent * bar_width / 100, '#'),
               bar_width, percent, elapsed_s * double(total_ - done_) / double(done_), on_terminal_ ? '\r' : '\n');
}

}  // namespace fellwalk
