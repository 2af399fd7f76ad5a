// A progress bar on standard error. In a log it is a line for each tenth, and a quick job shows nothing.
#pragma once

#include <mutex>
#include <string>

namespace fellwalk {

class Progress {
public:
    Progress(std::string label, size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    // Any thread may call it.
    void advance(size_t amount = 1);

private:
    std::mutex mutex_;
    std::string label_;
    size_t total_, done_ = 0;
    double started_s_ = 0;
    bool on_terminal_;
    int shown_percent_ = -1;
};

}  // namespace fellwalk
