#include "world/packing/water_packing.hpp"

#include "world/packing/bit_coder.hpp"

namespace fellwalk {
namespace {

// The water at the samples coded already, or 0.
struct Neighbours {
    int west, north, north_west, north_east;

    unsigned wet() const {
        return unsigned(west != 0) | unsigned(north != 0) << 1 | unsigned(north_west != 0) << 2 |
               unsigned(north_east != 0) << 3;
    }

    // 0 if all are dry.
    int level() const {
        if (west != 0 && north != 0 && north_west != 0) return west + north - north_west;
        return west != 0 ? west : north != 0 ? north : north_east != 0 ? north_east : north_west;
    }

    // 0 on a lake, and more where a river falls faster.
    size_t roughness() const {
        const auto step = [](int from, int to) { return from != 0 && to != 0 ? unsigned(std::abs(to - from)) : 0; };
        return std::bit_width(step(west, north_west) + step(north, north_west) + step(north, north_east));
    }
};

class WaterModel {
public:
    template <class Coder>
    uint16_t code(Coder& coder, uint16_t water, const Neighbours& near, int ground) {
        const unsigned wet = near.wet();
        if (wet == 0) {
            return coder.code(is_wet_[0][0], water != 0) ? spring_odds_.code_near(coder, water, ground) : uint16_t{0};
        }
        const int level = near.level();
        const size_t bank = level > ground ? 0 : 1 + std::bit_width(unsigned(ground - level)) / 2;
        if (!coder.code(is_wet_[wet][std::min(bank, banks - 1)], water != 0)) return 0;
        const bool is_shore = (wet & 7) != 7;
        return level_odds_[is_shore ? 1 : 0][std::min(near.roughness(), roughnesses - 1)].code_near(coder, water,
                                                                                                    level);
    }

    template <class Coder>
    bool code_row_is_wet(Coder& coder, bool is_wet) {
        return was_wet_ = coder.code(row_is_wet_[was_wet_ ? 1 : 0], is_wet);
    }

private:
    static constexpr size_t banks = 5, roughnesses = 7;

    bool was_wet_ = false;
    std::array<Odds, 2> row_is_wet_;
    std::array<std::array<Odds, banks>, 16> is_wet_;
    NumberOdds spring_odds_;
    std::array<std::array<NumberOdds, roughnesses>, 2> level_odds_;
};

template <class Coder>
void code_water(Coder& coder, Heights& water, const Heights& ground) {
    const SampleRect& rect = water.rect();
    const auto width = size_t(rect.width());
    const std::vector<uint16_t> dry_row(width);
    WaterModel model;
    for (int z = rect.north; z <= rect.south; ++z) {
        uint16_t* row = &water(rect.west, z);
        if (!model.code_row_is_wet(coder, !std::equal(dry_row.begin(), dry_row.end(), row))) continue;
        const uint16_t* above = z > rect.north ? &water(rect.west, z - 1) : dry_row.data();
        const uint16_t* bed = &ground(rect.west, z);
        Neighbours near{above[0], above[0], 0, above[0]};
        for (size_t x = 0; x < width; ++x) {
            near = {near.west, near.north_east, near.north, above[std::min(x + 1, width - 1)]};
            near.west = row[x] = model.code(coder, row[x], near, bed[x]);
        }
    }
}

}  // namespace

Bytes pack_water(const Heights& water, const Heights& ground) {
    if (water.empty()) return {};
    Heights coded = water;
    BitWriter out;
    code_water(out, coded, ground);
    return std::move(out).finish();
}

std::optional<Heights> unpack_water(ByteSpan packed, const Heights& ground) {
    if (packed.empty()) return Heights{};
    Heights water(ground.rect());
    BitReader in(packed);
    code_water(in, water, ground);
    return in.is_spent() ? std::optional(std::move(water)) : std::nullopt;
}

}  // namespace fellwalk
