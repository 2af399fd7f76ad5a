// Heights held in the channels of a colour picture.
#pragma once

#include "tools/world/exchange/raster_file.hpp"

namespace fellwalk {

// Tells the encodings apart, by all of a picture's packed colours.
class ColourCensus {
public:
    void add(const Grid<float>& band);

    // An error names the flag that would settle a doubt.
    Result<Encoding> encoding() const;

private:
    size_t pixels_ = 0, tinted_ = 0, carries_ = 0, red_steps_ = 0;
    int least_red_ = 255, most_red_ = 0, green_bits_ = 0, blue_bits_ = 0;
};

// To metres, or to levels for grey and rg.
void decode_colours(Encoding encoding, std::span<float> values);

constexpr double terrain_rgb_low_m = -10'000, terrain_rgb_step_m = 0.1;

}  // namespace fellwalk
