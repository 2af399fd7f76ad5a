#include "client/profile/toml_file.hpp"

#include <random>
#include <sstream>

#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_file_bytes = 1 << 20;

}  // namespace

Result<> read_toml_file(const std::filesystem::path& file, const std::function<void(TableReader&)>& read) {
    if (std::error_code error; !std::filesystem::exists(file, error) && !error) return {};
    return read_top_table(file, max_file_bytes, read);
}

Result<> replace_toml_file(const std::filesystem::path& file, const std::string& text,
                           const std::function<void(TableReader&)>& read) {
    if (const Result<> sound = read_toml_file(file, read); !sound) return sound;
    std::error_code error;
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, error);  // A link stays a link.
    if (error) return fail("{}: {}", file.string(), error.message());
    const std::filesystem::path draft = fmt::format("{}.{:x}", target.string(), std::random_device{}());
    Result<> written = write_file(draft, text);
    if (written) std::filesystem::rename(draft, target, error);
    if (error) written = fail("{}: {}", file.string(), error.message());
    std::filesystem::remove(draft, error);
    return written;
}

std::string toml_string(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace fellwalk
