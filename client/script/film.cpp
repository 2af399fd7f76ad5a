#include "client/script/film.hpp"

#include <cstdlib>

#include "client/script/report.hpp"
#include "world/base/files.hpp"

namespace fellwalk {

namespace fs = std::filesystem;

Result<Film> Film::start(const fs::path& folder) {
    if (std::system("ffmpeg -v quiet -f lavfi -i nullsrc -frames:v 1 -nostdin -f null -") != 0)
        return fail("--video needs the program ffmpeg");
    return Film(folder);
}

Result<> Film::add(const Image& picture) {
    return write_file(folder_ / fmt::format("film.frames/{:06}.jpg", frame_count_++), encode_jpeg(picture));
}

Result<> Film::finish(double frames_per_second) const {
    if (frame_count_ == 0) return fail("the script has no frames to film");
    // ffmpeg runs inside the folder, so that no name of the user's ever reaches the shell.
    const fs::path home = fs::current_path();
    fs::current_path(folder_);
    const int status = std::system(
        fmt::format("ffmpeg -v error -nostdin -y -framerate {} -i film.frames/%06d.jpg -frames:v {} "
                    "-vf \"pad=ceil(iw/2)*2:ceil(ih/2)*2\" -pix_fmt yuv420p -preset veryfast -crf 20 film.mp4",
                    frames_per_second, frame_count_)
            .c_str());
    if (status == 0) fs::remove_all("film.frames");
    fs::current_path(home);
    return status == 0 ? Result<>{} : fail("ffmpeg failed; the frames are in {}", (folder_ / "film.frames").string());
}

}  // namespace fellwalk
