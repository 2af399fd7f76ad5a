#include "renderer/passes/pass_timer.hpp"

#include "world/base/clock.hpp"

namespace fellwalk {

void PassTimer::begin(Pass pass) {
    Stopwatch& stopwatch = stopwatches_[size_t(pass)];
    GLint ready = GL_FALSE;
    if (stopwatch.awaited) glGetQueryObjectiv(stopwatch.query.id(), GL_QUERY_RESULT_AVAILABLE, &ready);
    if (ready != GL_FALSE) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(stopwatch.query.id(), GL_QUERY_RESULT, &nanoseconds);
        times_[size_t(pass)].gpu_ms = double(nanoseconds) / 1e6;
        stopwatch.awaited = false;
    }
    stopwatch.running = !waits_ && !std::exchange(stopwatch.awaited, true);
    if (stopwatch.running) glBeginQuery(GL_TIME_ELAPSED, stopwatch.query.id());
    begun_s_ = now_s();
}

void PassTimer::end(Pass pass) {
    const double submitted_s = now_s();
    times_[size_t(pass)].cpu_ms = 1e3 * (submitted_s - begun_s_);
    if (stopwatches_[size_t(pass)].running) glEndQuery(GL_TIME_ELAPSED);
    if (!waits_) return;
    glFinish();
    times_[size_t(pass)].gpu_ms = 1e3 * (now_s() - submitted_s);
}

}  // namespace fellwalk
