#include "client/script/golden.hpp"

#include "client/script/image_difference.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_golden_bytes = size_t{1} << 30;

Result<> compare(const ScreenshotStep& step, const Image& picture, const std::filesystem::path& golden_file,
                 const std::filesystem::path& difference_file, Shot& shot, Check& check) {
    const Result<Bytes> bytes = read_file(golden_file, max_golden_bytes);
    if (!bytes) return fail(bytes);
    const Result<Image> golden = decode_png(*bytes, Size::greatest);
    if (!golden) return golden.error().within(golden_file.string());
    if (golden->rect() != picture.rect()) {
        check.verdict = Verdict::failed;
        check.detail = fmt::format("the golden image is {} x {}, and this is {} x {}", golden->rect().width(),
                                   golden->rect().depth(), picture.rect().width(), picture.rect().depth());
        return {};
    }
    const Grid<float> difference = perceived_difference(picture, *golden);
    const double percent = visible_percent(difference);
    check.verdict = percent <= step.tolerance_percent ? Verdict::passed : Verdict::failed;
    check.detail = fmt::format("{:.3f}% of the picture differs visibly; {}% may", percent, step.tolerance_percent);
    const Image marked = difference_picture(picture, difference);
    if (percent > 0) std::tie(shot.golden, shot.difference) = std::pair(encode_jpeg(*golden), encode_jpeg(marked));
    return write_file(difference_file, encode_png(marked, Alpha::dropped));
}

}  // namespace

Result<> judge_screenshot(const ScreenshotStep& step, const Image& picture, const GoldenOptions& golden,
                          const std::filesystem::path& out, Report& report) {
    Shot& shot = report.shots.emplace_back(Shot{.name = step.name, .picture = encode_jpeg(picture)});
    Check& check = report.checks.emplace_back(Check{"screenshot", step.name});
    const std::string file_name = step.name + ".png";
    const Bytes png = encode_png(picture, Alpha::dropped);
    if (const Result<> saved = write_file(out / file_name, png); !saved) return saved;
    if (golden.update) {
        check.detail = "accepted as " + (golden.folder / file_name).string();
        return write_file(golden.folder / file_name, png);
    }
    std::error_code ignored;
    if (std::filesystem::exists(golden.folder / file_name, ignored))
        return compare(step, picture, golden.folder / file_name, out / "differences" / file_name, shot, check);
    // Once a script has golden images, a screenshot without one must not pass unjudged.
    check.verdict = std::filesystem::exists(golden.folder, ignored) ? Verdict::failed : Verdict::skipped;
    check.detail = "there is no golden image yet; --update-golden accepts this one";
    return {};
}

}  // namespace fellwalk
