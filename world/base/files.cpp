#include "world/base/files.hpp"

#include <cerrno>
#include <fstream>

namespace fellwalk {
namespace {

tl::unexpected<Error> last_system_error(const std::filesystem::path& path) {
    return fail("{}: {}", path.string(), std::generic_category().message(errno));
}

}  // namespace

Result<Bytes> read_file(const std::filesystem::path& path, size_t max_bytes) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return fail("{}: {}", path.string(), error.message());
    if (size > max_bytes) return fail("{}: has {} bytes, and the limit is {}", path.string(), size, max_bytes);
    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(size))) return last_system_error(path);
    return bytes;
}

Result<std::string> read_text_file(const std::filesystem::path& path, size_t max_bytes) {
    return read_file(path, max_bytes).and_then([&](const Bytes& bytes) -> Result<std::string> {
        constexpr std::string_view mark = "\xef\xbb\xbf";
        std::string text;
        for (size_t at = 0; at < bytes.size(); ++at) {
            if (bytes[at] != '\n' || at == 0 || bytes[at - 1] != '\r')
                text += bytes[at] == '\r' ? '\n' : char(bytes[at]);
        }
        if (text.find('\0') != std::string::npos) return fail("{}: is not UTF-8 text; save it as UTF-8", path.string());
        return text.substr(text.starts_with(mark) ? mark.size() : 0);
    });
}

Result<> write_file(const std::filesystem::path& path, ByteSpan bytes) {
    return write_file(path, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

Result<> write_file(const std::filesystem::path& path, std::string_view text) {
    std::error_code ignored;  // If the folder cannot be made, opening the file says why.
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (!file.write(text.data(), std::streamsize(text.size())).flush()) return last_system_error(path);
    return {};
}

}  // namespace fellwalk
