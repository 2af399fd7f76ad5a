#include "net/plain_text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace fellwalk {
namespace {

// Controls, characters with no width or that steer the direction of text, surrogates, and what Unicode lacks.
constexpr std::array<std::pair<char32_t, char32_t>, 11> unprintable{{{0, 0x1f},
                                                                     {0x7f, 0x9f},
                                                                     {0xad, 0xad},
                                                                     {0x61c, 0x61c},
                                                                     {0x200b, 0x200b},
                                                                     {0x200e, 0x200f},
                                                                     {0x2028, 0x202e},
                                                                     {0x2060, 0x206f},
                                                                     {0xd800, 0xdfff},
                                                                     {0xfeff, 0xfeff},
                                                                     {0xe0000, 0x1fffff}}};

// The bytes of the first character, or 0 if it is not printable.
size_t printable_bytes(std::string_view text) {
    constexpr std::array<char32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};  // Below it, a shorter form exists.
    const int ones = std::countl_one(uint8_t(text[0]));
    const auto size = size_t(std::max(1, ones));
    if (ones == 1 || ones > 4 || size > text.size()) return 0;
    char32_t code = uint8_t(text[0]) & (0x7fU >> ones);
    for (const char next : text.substr(1, size - 1)) {
        if (std::countl_one(uint8_t(next)) != 1) return 0;
        code = code << 6 | (uint8_t(next) & 0x3fU);
    }
    const auto holds_code = [&](const auto& range) { return code >= range.first && code <= range.second; };
    return code < least_code[size] || std::ranges::any_of(unprintable, holds_code) ? 0 : size;
}

Result<std::string> check_line(std::string_view what, std::string_view typed, size_t max_bytes) {
    const size_t first = typed.find_first_not_of(' ');
    if (first == std::string_view::npos) return fail("{} cannot be empty", what);
    std::string text(typed.substr(first, typed.find_last_not_of(' ') + 1 - first));
    if (text.size() > max_bytes) return fail("{} may have {} bytes, and this has {}", what, max_bytes, text.size());
    if (printable(text) != text) return fail("{} must be plain UTF-8 text, with no control characters", what);
    return text;
}

}  // namespace

std::string printable(std::string text) {
    for (size_t at = 0; at < text.size();) {
        const size_t size = printable_bytes(std::string_view(text).substr(at));
        if (size == 0) text[at] = '?';
        at += std::max<size_t>(size, 1);
    }
    return text;
}

Result<std::string> check_player_name(std::string_view name) {
    return check_line("a name", name, max_player_name_bytes);
}

Result<std::string> check_chat(std::string_view line) {
    return check_line("a line of chat", line, max_chat_bytes);
}

}  // namespace fellwalk
