// A TOML file that both the game and its player write. One that cannot be read is never overwritten.
#pragma once

#include <filesystem>

#include "client/script/table_reader.hpp"

namespace fellwalk {

// A missing file reads as an empty one. An error names the file and the line.
Result<> read_toml_file(const std::filesystem::path& file, const std::function<void(TableReader&)>& read);

// Whole or not at all, and only if `read` accepts what is there now.
Result<> replace_toml_file(const std::filesystem::path& file, const std::string& text,
                           const std::function<void(TableReader&)>& read);

std::string toml_string(const std::string& text);

}  // namespace fellwalk
