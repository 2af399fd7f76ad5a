#include "tools/world/exchange/importing/scratch.hpp"

#include <unistd.h>

namespace fellwalk {
namespace {

tl::unexpected<Error> scratch_error(const std::filesystem::path& neighbour) {
    return fail("cannot write beside {}: {}", neighbour.string(), std::generic_category().message(errno));
}

// `move` is pread or pwrite, which may each do only part.
template <class Move, class Byte>
bool move_all(Move move, FILE* file, size_t offset, std::span<Byte> bytes) {
    for (size_t done = 0; done < bytes.size();) {
        const ssize_t count = move(fileno(file), &bytes[done], bytes.size() - done, off_t(offset + done));
        if (count <= 0) return false;
        done += count;
    }
    return true;
}

}  // namespace

Result<ScratchFile> ScratchFile::beside(const std::filesystem::path& neighbour) {
    std::string name = (neighbour.parent_path() / ".fellwalk-XXXXXX").string();
    const int descriptor = mkstemp(name.data());
    if (descriptor < 0) return scratch_error(neighbour);
    unlink(name.c_str());
    return ScratchFile(neighbour, fdopen(descriptor, "r+b"));
}

Result<> ScratchFile::write(size_t offset, std::span<const std::byte> bytes) {
    return move_all(pwrite, file_.get(), offset, bytes) ? Result<>{} : scratch_error(neighbour_);
}

Result<> ScratchFile::read(size_t offset, std::span<std::byte> bytes) const {
    return move_all(pread, file_.get(), offset, bytes) ? Result<>{} : scratch_error(neighbour_);
}

Result<> ScratchRaster::write(const Grid<float>& band) {
    return file.write(sizeof(float) * size.width() * band.rect().north, std::as_bytes(band.values()));
}

Result<Grid<float>> ScratchRaster::read(int north, int south) const {
    Grid<float> band(size.overlap({0, north, size.east, south}));
    return file.read(sizeof(float) * size.width() * band.rect().north, std::as_writable_bytes(band.values())).map([&] {
        return std::move(band);
    });
}

Result<> ScratchRaster::rewrite(int margin, const std::function<Result<>(Grid<float>&)>& change) {
    assert(margin <= band_rows(size));
    Grid<float> pending;  // Held back until the next band has read its margin.
    const Result<> done = for_each_band(size, [&](const SampleRect& rect) {
        return read(rect.north - margin, rect.south + margin).and_then([&](Grid<float> band) {
            const Result<> changed = write(pending).and_then([&] { return change(band); });
            pending = band.rect() == rect ? std::move(band) : band.cropped(rect);
            return changed;
        });
    });
    return done.and_then([&] { return write(pending); });
}

BlockSink BlockSpool::sink() {
    return [this](BlockKey key, const Bytes& packed) {
        const std::scoped_lock lock(mutex_);
        if (status_) status_ = file_.write(end_, std::as_bytes(std::span(packed)));
        places_[key] = {end_, packed.size()};
        end_ += packed.size();
    };
}

BlockFetch BlockSpool::fetch() {
    return [this](BlockKey key) -> Result<Bytes> {
        const std::scoped_lock lock(mutex_);
        const auto found = places_.find(key);
        if (found == places_.end()) return fail("block {} was never made", key.place.name());
        Bytes packed(found->second.second);
        return file_.read(found->second.first, std::as_writable_bytes(std::span(packed))).map([&] {
            return std::move(packed);
        });
    };
}

Result<> BlockSpool::for_each(const std::function<Result<>(BlockKey, const Bytes&)>& visit) {
    const BlockFetch find = fetch();
    for (const auto& entry : places_) {
        const Result<> visited =
            find(entry.first).and_then([&](const Bytes& packed) { return visit(entry.first, packed); });
        if (!visited) return visited;
    }
    return {};
}

}  // namespace fellwalk
