#include "world/base/text.hpp"

#include <numeric>
#include <sstream>
#include <utility>

namespace fellwalk {
namespace {

// Levenshtein's: the fewest letters to add, drop or change.
size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t at = 1; at < row.size(); ++at) {
            diagonal = std::exchange(
                row[at], std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter == to[at - 1] ? 0 : 1)}));
        }
    }
    return row.back();
}

}  // namespace

Result<std::vector<double>> parse_numbers(std::string_view text, std::string_view form) {
    std::vector<double> numbers(std::ranges::count(form, ',') + 1);
    std::istringstream in{std::string(text)};
    char comma = ',';
    for (size_t index = 0; index < numbers.size() && comma == ','; ++index)
        (index > 0 ? in >> comma : in) >> numbers[index];
    if (!in || comma != ',' || in >> comma) return fail("\"{}\" is not {}, in numbers", text, form);
    return numbers;
}

Result<GroundPos> parse_place(std::string_view text) {
    return parse_numbers(text, "X,Z").and_then([](const std::vector<double>& numbers) {
        return first_failure({check_range("x", numbers[0], -max_coordinate_m, max_coordinate_m),
                              check_range("z", numbers[1], -max_coordinate_m, max_coordinate_m)})
            .map([&] {
                return GroundPos{numbers[0], numbers[1]};
            });
    });
}

Result<Area> parse_area(std::string_view text) {
    return parse_numbers(text, "X,Z,WIDTH,DEPTH").and_then([&](const std::vector<double>& numbers) -> Result<Area> {
        const Area area{numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]};
        if (area.empty()) return fail("the width and depth in \"{}\" must be above 0", text);
        return area;
    });
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return char(std::tolower(letter)); });
    return lower;
}

Result<size_t> match_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
    constexpr size_t longest_compared = 80;
    const std::string typed = lower_case(name.substr(0, longest_compared));
    // The start of a name is a better clue than its length.
    const auto nearest = std::ranges::min_element(known, {}, [&](const std::string& one) {
        return std::pair(one != typed && !(typed.size() >= 3 && one.starts_with(typed)), edit_distance(typed, one));
    });
    if (*nearest == typed) return size_t(nearest - known.begin());
    return fail("there is no {} \"{}\"; did you mean \"{}\"?", kind, name.substr(0, longest_compared), *nearest);
}

}  // namespace fellwalk
