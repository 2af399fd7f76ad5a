// Makes a saved world from elevation files, by running the fellwalk-world that stands beside the client. No shell sees
// the files' names. It belongs to one thread.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "world/base/result.hpp"

namespace fellwalk {

class Importer {
public:
    // The world is named after the first file, and replaces none.
    Importer(const std::filesystem::path& tool, const std::vector<std::filesystem::path>& files);
    Importer(const Importer&) = delete;
    Importer& operator=(const Importer&) = delete;
    ~Importer();  // Stops the tool, which leaves no half world.

    // Never waits. Returns whether the world is made, or the tool's reason why it cannot be.
    Result<bool> poll();

    double progress() const;            // From 0 to 1.
    const std::string& report() const;  // What the tool found and chose.
    const std::filesystem::path& world() const { return world_; }

private:
    struct Process;

    std::filesystem::path world_;
    std::unique_ptr<Process> process_;
};

}  // namespace fellwalk
