// Text that one person types and others read. It is only ever shown, and never interpreted.
#pragma once

#include "world/base/result.hpp"

namespace fellwalk {

constexpr size_t max_player_name_bytes = 32, max_chat_bytes = 240;

// With a ? for each control character, invisible character and byte that is not UTF-8, so that text from a peer cannot
// move a terminal's cursor, reverse a line or forge another.
std::string printable(std::string text);

// These trim the spaces around the text, and refuse it if it is empty, too long or not printable.
Result<std::string> check_player_name(std::string_view name);
Result<std::string> check_chat(std::string_view line);

}  // namespace fellwalk
