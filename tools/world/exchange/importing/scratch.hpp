// Room on disk for what is too large for memory. The files have no name, so however the program ends, they are gone.
#pragma once

#include <cstdio>

#include "tools/world/exchange/raster_file.hpp"
#include "world/imported/blocks.hpp"

namespace fellwalk {

class ScratchFile {
public:
    // On the same disk as `neighbour`: the temporary folder is often in memory.
    static Result<ScratchFile> beside(const std::filesystem::path& neighbour);
    Result<ScratchFile> another() const { return beside(neighbour_); }

    // Any thread may call these.
    Result<> write(size_t offset, std::span<const std::byte> bytes);
    Result<> read(size_t offset, std::span<std::byte> bytes) const;

private:
    ScratchFile(std::filesystem::path neighbour, FILE* file)
        : neighbour_(std::move(neighbour)), file_(file, std::fclose) {}

    std::filesystem::path neighbour_;
    std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

// A grid of floats, in bands of whole rows.
struct ScratchRaster {
    ScratchFile file;
    SampleRect size;

    Result<> write(const Grid<float>& band);

    // As many of these rows as exist.
    Result<Grid<float>> read(int north, int south) const;

    // Lets `change` alter each band in turn. It also sees `margin` rows on each side, as they were before.
    Result<> rewrite(int margin, const std::function<Result<>(Grid<float>&)>& change);
};

// Blocks on their way into a world. Any thread may add and find.
class BlockSpool {
public:
    explicit BlockSpool(ScratchFile file) : file_(std::move(file)) {}

    BlockSink sink();
    BlockFetch fetch();

    // The first failure to add.
    Result<> status() const { return status_; }

    // In the order of their keys.
    Result<> for_each(const std::function<Result<>(BlockKey, const Bytes&)>& visit);

private:
    ScratchFile file_;
    std::mutex mutex_;
    std::map<BlockKey, std::pair<size_t, size_t>> places_;  // Offset and size.
    size_t end_ = 0;
    Result<> status_;
};

}  // namespace fellwalk
