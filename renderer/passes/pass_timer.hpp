// Times the passes of a frame, on the CPU and on the GPU. The GPU's figures are a frame or two old, so that
// reading them never stalls.
#pragma once

#include "renderer/frame.hpp"
#include "renderer/gl/objects.hpp"

namespace fellwalk {

class PassTimer {
public:
    // While it is off, the timer only runs the passes.
    void configure(const DebugView& debug) {
        enabled_ = debug.time_passes;
        waits_ = debug.waits_for_passes;
    }

    template <class Work>
    void run(Pass pass, Work&& work) {
        if (!enabled_) return work();
        begin(pass);
        work();
        end(pass);
    }

    const PassTimes& times() const { return times_; }

private:
    struct Stopwatch {
        GlObject<glGenQueries, glDeleteQueries> query;
        bool awaited = false, running = false;
    };

    void begin(Pass pass);
    void end(Pass pass);

    bool enabled_ = false, waits_ = false;
    double begun_s_ = 0;
    std::array<Stopwatch, pass_names.size()> stopwatches_;
    PassTimes times_{};
};

}  // namespace fellwalk
