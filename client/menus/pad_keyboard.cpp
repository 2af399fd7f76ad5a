#include "client/menus/pad_keyboard.hpp"

#include "client/menus/theme.hpp"

namespace fellwalk {
namespace {

constexpr int columns = 12, letter_rows = 4, done_row = letter_rows;
constexpr std::string_view plain = R"(1234567890-=qwertyuiop[]asdfghjkl:'\zxcvbnm,./` )";
constexpr std::string_view shifted = R"(!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL;"|ZXCVBNM<>?~ )";
static_assert(plain.size() == columns * letter_rows && shifted.size() == plain.size());

void draw_key(ImVec2 from, ImVec2 size, std::string_view label, bool is_chosen) {
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const ImVec2 gap = ImVec2(0.08F, 0.08F) * em();
    list.AddRectFilled(from + gap, from + size - gap, is_chosen ? colours::accent : colours::highlight, 0.2F * em());
    draw_text(list, from + size * 0.5F, label, {Type::body, is_chosen ? colours::ink : colours::text, {0.5F, 0.5F}});
}

}  // namespace

char PadKeyboard::letter_at(int row, int column) const {
    return (is_shifted_ ? shifted : plain)[row * columns + column];
}

Press PadKeyboard::translate(const Press& press, bool is_typing) {
    is_open_ &= is_typing && (press.is_from_pad || press.key == MenuKey::none);
    if (!is_typing || !press.is_from_pad) return press;
    if (!is_open_) return (is_open_ = press.key == MenuKey::accept) ? Press{} : press;

    row_ = (row_ + int(press.key == MenuKey::down) - int(press.key == MenuKey::up) + done_row + 1) % (done_row + 1);
    column_ = (column_ + int(press.key == MenuKey::right) - int(press.key == MenuKey::left) + columns) % columns;
    is_shifted_ ^= press.key == MenuKey::alternate;
    if (press.key == MenuKey::accept && row_ != done_row) return {MenuKey::text, {letter_at(row_, column_)}};
    if (press.key == MenuKey::more) return {MenuKey::text, " "};
    if (press.key == MenuKey::erase) return {MenuKey::erase};
    if (press.key == MenuKey::accept || press.key == MenuKey::back) *this = {};
    return {press.key == MenuKey::accept ? MenuKey::accept : MenuKey::none};
}

void PadKeyboard::show() const {
    if (!is_open_) return;
    const ImVec2 key = ImVec2(1.5F, 1.5F) * em(), size(key.x * columns, key.y * (done_row + 2));
    const ImVec2 margin = ImVec2(0.4F, 0.4F) * em(), from = ImGui::GetIO().DisplaySize - size - margin * 2;
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(from - margin, from + size + margin, colours::ink, 0.4F * em());
    for (int row = 0; row < letter_rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            draw_key(from + ImVec2(key.x * float(column), key.y * float(row)), key, std::string{letter_at(row, column)},
                     row == row_ && column == column_);
        }
    }
    draw_key(from + ImVec2(0, key.y * done_row), {size.x, key.y}, "Done", row_ == done_row);
    draw_text(list, from + ImVec2(size.x / 2, size.y - 0.4F * key.y), "X erase     Y shift     RB space     B close",
              {Type::small, colours::muted, {0.5F, 0.5F}});
}

}  // namespace fellwalk
