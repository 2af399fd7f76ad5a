#include "tools/world/exchange/raster_file.hpp"

#include <fstream>

#include "tools/world/exchange/gis_module.hpp"
#include "tools/world/exchange/readers/text_grid.hpp"
#include "world/base/text.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

// Enough to tell the formats apart.
Result<std::string> beginning_of(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (error) return fail("{}", error.message());
    if (fs::is_directory(status)) return "";  // Some of GDAL's formats are folders.
    if (!fs::is_regular_file(status)) return fail("is not a regular file");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return fail("{}", std::generic_category().message(errno));
    std::string bytes(256, '\0');
    bytes.resize(stream.read(bytes.data(), std::ssize(bytes)).gcount());
    if (bytes.empty()) return fail("is empty");
    return bytes;
}

bool has_side_file(const fs::path& file, std::initializer_list<const char*> extensions) {
    std::error_code ignored;
    return std::ranges::any_of(extensions, [&](const char* extension) {
        return fs::exists(fs::path(file).replace_extension(extension), ignored);
    });
}

bool may_be_headerless(const fs::path& file) {
    constexpr std::array extensions{".raw", ".r8", ".r16", ".r32", ".f32", ".bil", ".bin", ".dat", ".flt", ".hgt"};
    return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
}

// GDAL swaps the bytes of some 16-bit PNG files, so it is asked only where they lie.
Result<RasterFile> open_sited_png(const fs::path& file, const ReadingHints& hints) {
    Result<RasterFile> raster = open_png(file, hints);
    if (!raster || !has_side_file(file, {".pgw", ".pngw", ".wld", ".png.aux.xml"})) return raster;
    const Result<RasterFile> sited =
        load_gis_module().and_then([&](const GisModule* gis) { return gis->open({file.string()}, {Encoding::grey}); });
    if (!sited || !sited->siting.cell) return raster;
    raster->siting = sited->siting;
    raster->notes = sited->notes;
    if (raster->values == Values::levels && !raster->range_m) {
        raster->values = Values::metres;
        raster->notes.emplace_back("It lies on a map, so its values were taken for metres (--source-range)");
    }
    return raster;
}

// Nothing if the file is for GDAL.
Result<std::optional<RasterFile>> open_without_gdal(const fs::path& file, const ReadingHints& hints) {
    const Result<std::string> beginning = beginning_of(file);
    if (!beginning) return fail(beginning);
    const auto found = [](RasterFile raster) { return std::optional(std::move(raster)); };
    if (beginning->starts_with("\x89PNG")) return open_sited_png(file, hints).map(found);
    if (beginning->starts_with("\x76\x2f\x31\x01")) return open_exr(file, hints).map(found);
    if (hints.size || (hints.encoding && is_headerless(*hints.encoding)))
        return open_headerless(file, hints).map(found);
    if (is_text_grid(*beginning)) return check_text_grid(file).map([] { return std::optional<RasterFile>(); });
    if (!may_be_headerless(file) || has_side_file(file, {".hdr", ".HDR"})) return std::nullopt;
    return load_gis_module().and_then([&](const GisModule* gis) -> Result<std::optional<RasterFile>> {
        return gis->knows(file) ? std::optional<RasterFile>() : open_headerless(file, hints).map(found);
    });
}

}  // namespace

Result<RasterFile> open_raster(const std::vector<std::string>& files, const ReadingHints& hints) {
    for (const std::string& file : files) {
        Result<std::optional<RasterFile>> opened = open_without_gdal(file, hints);
        if (!opened) return opened.error().within(file);
        std::optional<RasterFile>& raster = *opened;
        if (!raster) continue;
        if (files.size() > 1) return fail("{}: does not say where it lies, so it cannot be joined to others", file);
        raster->read = [file, read = std::move(raster->read)](const RowSink& sink) -> Result<> {
            const Result<> done = read(sink);
            return done ? done : done.error().within(file);
        };
        return std::move(*raster);
    }
    return load_gis_module().and_then([&](const GisModule* gis) { return gis->open(files, hints); });
}

}  // namespace fellwalk
