// Scratch folders, and the real programs run as a user runs them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace fellwalk {

class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

struct Ran {
    int status;
    std::string out, err;
};

// A shell command, in the folder, with our programs on the path.
Ran run_in(const TempFolder& folder, const std::string& command);

// The same, left running. It is killed when this ends.
class Background {
public:
    Background(const TempFolder& folder, const std::string& command);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

    // Waits for its output, both streams together, to hold `text`. Returns the rest of that line.
    std::string await(const std::string& text) const;

    // Returns its exit status.
    int stop(int signal);

    int id() const { return id_; }

private:
    std::filesystem::path log_;
    int id_;
};

std::string text_of(const std::filesystem::path& file);

// A file of the shared sample data. If that is absent, it says so and gives nothing.
std::optional<std::string> sample_data(const std::string& name);

}  // namespace fellwalk
