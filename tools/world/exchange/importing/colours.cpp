#include "tools/world/exchange/importing/colours.hpp"

namespace fellwalk {
namespace {

constexpr int grey_tolerance = 4;  // Editors and lossy formats leave grey a little off.

// Red, on Earth: from the deepest trench to the highest peak.
constexpr int most_terrain_rgb_red = 2, least_terrarium_red = 84, most_terrarium_red = 163;

struct Channels {
    int red, green, blue;

    explicit Channels(float packed) : red(int(packed) >> 16), green(int(packed) >> 8 & 255), blue(int(packed) & 255) {}
};

}  // namespace

void ColourCensus::add(const Grid<float>& band) {
    std::optional<Channels> before;
    for (const float packed : band.values()) {
        if (std::isnan(packed)) continue;
        const Channels pixel(packed);
        ++pixels_;
        tinted_ +=
            size_t(std::max(std::abs(pixel.red - pixel.green), std::abs(pixel.red - pixel.blue)) > grey_tolerance);
        if (packed > 0) least_red_ = std::min(least_red_, pixel.red);  // Black may be a void.
        most_red_ = std::max(most_red_, pixel.red);
        green_bits_ |= pixel.green;
        blue_bits_ |= pixel.blue;
        // Where red is a digit above green, green falls as red ticks up. In a photograph they rise together.
        if (before && std::abs(pixel.red - before->red) == 1) {
            ++red_steps_;
            carries_ += size_t((pixel.red - before->red) * (pixel.green - before->green) < 0);
        }
        before = pixel;
    }
}

Result<Encoding> ColourCensus::encoding() const {
    const bool is_red_alone = (green_bits_ | blue_bits_) == 0;
    const bool fits_terrarium = least_red_ >= least_terrarium_red && most_red_ <= most_terrarium_red;
    if (tinted_ * 200 <= pixels_ || (is_red_alone && !fits_terrarium)) return Encoding::grey;
    if (blue_bits_ == 0 && fits_terrarium)
        return fail("could be Terrarium in whole metres, or R * 256 + G; say --encoding terrarium or --encoding rg");
    const bool carries = red_steps_ < 20 || carries_ * 10 >= red_steps_ * 4;
    if (blue_bits_ == 0 && carries) return Encoding::rg;
    if (most_red_ >= 1 && most_red_ <= most_terrain_rgb_red) return Encoding::terrain_rgb;
    if (fits_terrarium && carries) return Encoding::terrarium;
    return fail(
        "is a picture in colour, and in no known encoding of heights; name one with --encoding (grey takes red)");
}

void decode_colours(Encoding encoding, std::span<float> values) {
    const auto each = [&](auto decode) {
        for (float& value : values) value = std::isnan(value) ? value : float(decode(int(value)));
    };
    if (encoding == Encoding::grey) each([](int packed) { return packed >> 16; });
    if (encoding == Encoding::rg) each([](int packed) { return packed >> 8; });
    // Black is how each marks a void.
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    if (encoding == Encoding::terrain_rgb)
        each([](int packed) { return packed == 0 ? none : terrain_rgb_low_m + packed * terrain_rgb_step_m; });
    if (encoding == Encoding::terrarium) each([](int packed) { return packed == 0 ? none : packed / 256.0 - 32'768; });
}

}  // namespace fellwalk
