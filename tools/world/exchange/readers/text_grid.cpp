#include "tools/world/exchange/readers/text_grid.hpp"

#include <charconv>
#include <fstream>
#include <map>
#include <optional>

#include "world/base/text.hpp"

namespace fellwalk {
namespace {

constexpr size_t longest_word = 60;

// Splits a file at white space, counting its lines.
class Words {
public:
    explicit Words(const std::filesystem::path& file) { file_.open(file, std::ios::in | std::ios::binary); }

    // Empty at the end.
    const std::string& next() {
        const auto is_space = [](int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
        int byte = file_.sgetc();
        for (int before = 0; is_space(byte); before = byte, byte = file_.snextc())
            line_ += size_t(byte == '\r' || (byte == '\n' && before != '\r'));
        word_.clear();
        for (; byte != EOF && !is_space(byte) && word_.size() <= longest_word; byte = file_.snextc())
            word_ += char(byte);
        return word_;
    }

    size_t line() const { return line_; }

private:
    std::filebuf file_;
    std::string word_;
    size_t line_ = 1;
};

std::optional<double> number_in(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc{} && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

// ArcGIS writes decimal commas in some languages, and GDAL reads them. But "1,234" could be either.
class NumberChecker {
public:
    Result<double> read(std::string word, size_t line) {
        const size_t comma = word.find(',');
        const std::string typed = comma != std::string::npos ? word : "";
        if (comma != std::string::npos) word[comma] = '.';
        const std::optional<double> value = word.size() <= longest_word ? number_in(word) : std::nullopt;
        if (!value) {
            std::string shown = typed.empty() ? word : typed;
            std::ranges::replace_if(
                shown, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
            return fail("line {}: \"{}\" is not a number; write plain numbers, with spaces between them", line, shown);
        }
        if (typed.empty()) return *value;
        const bool may_be_grouped = typed.size() - comma == 4 && std::abs(*value) >= 1 && std::abs(*value) < 100;
        has_decimal_comma_ = has_decimal_comma_ || !may_be_grouped;
        if (doubt_)
            doubt_ = fail("line {}: the comma in \"{}\" could mark thousands or decimals; use a point", line, typed);
        return *value;
    }

    Result<> finish() const { return has_decimal_comma_ ? Result<>{} : doubt_; }

private:
    bool has_decimal_comma_ = false;
    Result<> doubt_;
};

bool is_keyword(const std::string& word) {
    constexpr std::array keywords{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                  "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    return std::ranges::count(keywords, lower_case(word)) > 0;
}

}  // namespace

bool is_text_grid(std::string_view beginning) {
    std::string text = lower_case(beginning);
    std::erase(text, '\0');  // UTF-16 is recognised, so that it can be refused by name.
    return text.find("ncols") != std::string::npos && text.find("nrows") != std::string::npos &&
           text.find("llc") != std::string::npos;
}

Result<> check_text_grid(const std::filesystem::path& file) {
    Words words(file);
    NumberChecker numbers;
    std::map<std::string, double> header;
    const int first_byte = std::ifstream(file, std::ios::binary).get();
    if (first_byte >= 0xef) return fail("begins with a byte-order mark; save it as plain ASCII text");
    if (first_byte <= ' ') return fail("begins with white space; its header must come first");
    std::string word = words.next();
    for (; is_keyword(word); word = words.next()) {
        const std::string& text = words.next();
        const Result<double> value = numbers.read(text, words.line());
        if (!value) return fail(value);
        header[lower_case(word)] = *value;
    }
    if (!header.contains("ncols") || !header.contains("nrows") ||
        !(header.contains("cellsize") || header.contains("dx")))
        return fail("line {}: the header ends without ncols, nrows or cellsize", words.line());
    size_t count = 0;
    for (; !word.empty() && word != "\x1a"; word = words.next(), ++count) {
        if (const Result<double> value = numbers.read(word, words.line()); !value) return fail(value);
    }
    if (double(count) != header["ncols"] * header["nrows"])
        return fail("holds {} values, and its header promises {} x {}", count, header["ncols"], header["nrows"]);
    return numbers.finish();
}

}  // namespace fellwalk
