// A file of bare samples, and the working out of their type and of the length of a row.
#pragma once

#include <fstream>

#include "tools/world/exchange/raster_file.hpp"

namespace fellwalk {

constexpr size_t sample_bytes(Encoding encoding) {
    return encoding == Encoding::u8 ? 1 : encoding < Encoding::f32le ? 2 : 4;
}

class SampleFile {
public:
    explicit SampleFile(const std::filesystem::path& file);

    size_t bytes() const { return bytes_; }

    // False if they are not all there.
    bool read(Encoding encoding, size_t first, std::span<float> values);

private:
    std::ifstream stream_;
    size_t bytes_;
    std::vector<char> buffer_;
};

struct SampleLayout {
    Encoding encoding;
    SampleRect size;
};

// The reading under which the samples look most like land, which is smooth both ways. An error names the flag that
// would settle a doubt. `extension` is in lower case.
Result<SampleLayout> work_out_layout(SampleFile& file, std::string_view extension, const ReadingHints& hints);

}  // namespace fellwalk
