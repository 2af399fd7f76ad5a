#include "world/packing/object_packing.hpp"

#include "world/packing/bit_coder.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

class ObjectModel {
public:
    template <class Coder>
    size_t code_gap(Coder& coder, size_t empty_cells) {
        return gap_odds_.code(coder, unsigned(empty_cells));
    }

    template <class Coder>
    Placement code(Coder& coder, Placement object) {
        // Tilts go with the kind: trees stand upright, and stones lie anyhow.
        object.id = uint16_t(id_odds_.code(coder, object.id));
        SymbolOdds<5>& tilts = tilt_odds_[object.id % tilt_odds_.size()];
        Odds& is_upright = is_upright_[object.id % is_upright_.size()];
        if (!coder.code(is_upright, object.x_turn == 0 && object.z_turn == 0)) {
            object.x_turn = uint8_t(tilts.code(coder, object.x_turn));
            object.z_turn = uint8_t(tilts.code(coder, object.z_turn));
        }
        // Headings are mostly random, and there are too few in a tile to learn the odds of each.
        unsigned y_turn = 0;
        for (size_t bit = 0; bit < heading_bits_.size(); ++bit)
            y_turn |= unsigned(coder.code(heading_bits_[bit], (object.y_turn >> bit & 1) != 0)) << bit;
        object.y_turn = uint8_t(y_turn);
        return object;
    }

private:
    NumberOdds gap_odds_, id_odds_;
    std::array<Odds, 16> is_upright_;
    std::array<SymbolOdds<5>, 16> tilt_odds_;
    std::array<Odds, 6> heading_bits_;
};

}  // namespace

Bytes pack_objects(const Grid<Rgba>& objects) {
    if (objects.empty()) return {};
    BitWriter out;
    ObjectModel model;
    size_t gap = 0;
    for (const Rgba pixel : objects.values()) {
        if (std::bit_cast<uint32_t>(pixel) == 0) {
            ++gap;
            continue;
        }
        model.code_gap(out, gap);
        model.code(out, Placement::of(pixel));
        gap = 0;
    }
    model.code_gap(out, gap);
    return std::move(out).finish();
}

std::optional<Grid<Rgba>> unpack_objects(ByteSpan packed, const SampleRect& cells) {
    if (packed.empty()) return Grid<Rgba>{};
    BitReader in(packed);
    ObjectModel model;
    Grid<Rgba> objects(cells);
    size_t place = model.code_gap(in, 0);
    for (; place < cells.count(); place += 1 + model.code_gap(in, 0))
        objects.values()[place] = model.code(in, {}).pixel();
    return place == cells.count() && in.is_spent() ? std::optional(std::move(objects)) : std::nullopt;
}

}  // namespace fellwalk
