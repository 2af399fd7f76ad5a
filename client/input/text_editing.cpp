#include "client/input/text_editing.hpp"

#include <algorithm>

#include "net/plain_text.hpp"

namespace fellwalk {
namespace {

bool starts_character(char byte) {
    return (uint8_t(byte) & 0xc0) != 0x80;
}

size_t next_character(std::string_view text, size_t at) {
    while (at < text.size() && ++at < text.size() && !starts_character(text[at])) continue;
    return at;
}

size_t previous_character(std::string_view text, size_t at) {
    while (at > 0 && !starts_character(text[--at])) continue;
    return at;
}

void insert(std::string& text, size_t& caret, std::string_view typed, size_t max_bytes) {
    for (size_t at = 0; at < typed.size(); at = next_character(typed, at)) {
        const std::string character(typed.substr(at, next_character(typed, at) - at));
        if (text.size() + character.size() > max_bytes) return;
        if (printable(character) != character) continue;
        text.insert(caret, character);
        caret += character.size();
    }
}

}  // namespace

void edit_text(std::string& text, size_t& caret, const Press& press, size_t max_bytes) {
    caret = std::min(caret, text.size());
    const size_t before = previous_character(text, caret), after = next_character(text, caret);
    if (press.key == MenuKey::text) insert(text, caret, press.text, max_bytes);
    if (press.key == MenuKey::erase) text.erase(before, caret - before);
    if (press.key == MenuKey::erase_next) text.erase(caret, after - caret);
    if (press.key == MenuKey::clear) text.clear();
    if (press.key == MenuKey::erase || press.key == MenuKey::left) caret = before;
    if (press.key == MenuKey::right) caret = after;
    if (press.key == MenuKey::home) caret = 0;
    if (press.key == MenuKey::end || press.key == MenuKey::clear) caret = text.size();
}

std::string masked(std::string_view text) {
    std::string stars(size_t(std::ranges::count_if(text, starts_character)), '*');
    return stars;
}

}  // namespace fellwalk
