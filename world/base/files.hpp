// Whole files in and out. Errors name the file.
#pragma once

#include <filesystem>

#include "world/base/bytes.hpp"
#include "world/base/result.hpp"

namespace fellwalk {

Result<Bytes> read_file(const std::filesystem::path& path, size_t max_bytes);

// As UTF-8, less any byte-order mark, and with every kind of line ending as \n.
Result<std::string> read_text_file(const std::filesystem::path& path, size_t max_bytes);

// Makes the file's folder if it is missing.
Result<> write_file(const std::filesystem::path& path, ByteSpan bytes);
Result<> write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace fellwalk
