#include "world/base/text.hpp"

#include <sstream>

namespace fellwalk {

Result<std::vector<double>> parse_numbers(std::string_view text, std::string_view form) {
    std::vector<double> numbers(std::ranges::count(form, ',') + 1);
    std::istringstream in{std::string(text)};
    char comma = ',';
    for (size_t index = 0; index < numbers.size() && comma == ','; ++index) (index > 0 ? in >> comma : in) >> numbers[index];
    if (!in || comma != ',' || in >> comma) return fail("\"{}\" is not {}, in numbers", text, form);
    return numbers;
}

Result<GroundPos> parse_place(std::string_view text) {
    return parse_numbers(text, "X,Z").and_then([](const std::vector<double>& numbers) {
        return first_failure({check_range("x", numbers[0], -max_coordinate_m, max_coordinate_m),
                              check_range("z", numbers[1], -max_coordinate_m, max_coordinate_m)})
            .map([&] { return GroundPos{numbers[0], numbers[1]}; });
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

}  // namespace fellwalk
