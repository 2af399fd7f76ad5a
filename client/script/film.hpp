// A film of a fly-through. Its frames wait in a folder until ffmpeg joins them.
#pragma once

#include <filesystem>

#include "world/base/png.hpp"

namespace fellwalk {

class Film {
public:
    // Fails if there is no ffmpeg. The film will be `folder`/film.mp4.
    static Result<Film> start(const std::filesystem::path& folder);

    Result<> add(const Image& picture);

    // It changes the working folder for a moment, so no other thread may be opening files.
    Result<> finish(double frames_per_second) const;

private:
    explicit Film(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::filesystem::path folder_;
    int frame_count_ = 0;
};

}  // namespace fellwalk
