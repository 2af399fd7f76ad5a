#include "world/packing/palette_packing.hpp"

#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "world/packing/bit_coder.hpp"

namespace fellwalk {
namespace {

using Colour = uint16_t;  // Numbered in order of first use.
constexpr size_t max_colours = 2'048;
constexpr Colour no_colour = max_colours;

struct Paletted {
    size_t channels = 0;
    Bytes palette;  // The channels of each colour in turn.
    std::vector<Colour> samples;
};

std::optional<Paletted> find_colours(const ImageStack& images, size_t sample_count) {
    Paletted found{images.size() * sizeof(Rgba)};
    found.samples.reserve(sample_count);
    std::unordered_map<std::string, Colour> colour_of;
    std::string channels(found.channels, 0);
    for (size_t place = 0; place < sample_count; ++place) {
        const auto repeats = [&](const Grid<Rgba>* image) {
            return std::bit_cast<uint32_t>(image->values()[place]) ==
                   std::bit_cast<uint32_t>(image->values()[place - 1]);
        };
        if (place > 0 && std::ranges::all_of(images, repeats)) {
            found.samples.push_back(found.samples.back());
            continue;
        }
        for (size_t image = 0; image < images.size(); ++image)
            std::memcpy(&channels[image * sizeof(Rgba)], &images[image]->values()[place], sizeof(Rgba));
        const auto [entry, is_new] = colour_of.try_emplace(channels, Colour(colour_of.size()));
        if (colour_of.size() > max_colours) return std::nullopt;
        if (is_new) found.palette.insert(found.palette.end(), channels.begin(), channels.end());
        found.samples.push_back(entry->second);
    }
    return found;
}

struct Neighbours {
    Colour west, north, north_east, north_west;

    unsigned likeness() const {
        return unsigned(west == north) | unsigned(north == north_east) << 1 | unsigned(west == north_west) << 2;
    }
};

// The colour that last came up in some situation, and how many times running.
struct Memory {
    static constexpr uint8_t max_streak = 3;

    Colour colour = no_colour;
    uint8_t streak = 0;

    void learn(Colour seen) {
        if (seen == colour) {
            streak = uint8_t(streak + (streak < max_streak ? 1 : 0));
        } else if (streak > 1) {
            streak = 1;
        } else {
            *this = {seen};
        }
    }
};

template <class Coder>
class ColourModel {
public:
    ColourModel(Coder& coder, Paletted& image) : coder_(coder), image_(image), channel_odds_(image.channels) {}

    // Asks of each guess in turn whether it is right, and spells the colour out if none is.
    Colour code(Colour colour, const Neighbours& near, unsigned hint) {
        Memory& narrow = by_both_[slot((hint << 12 | near.west) << 12 | near.north)];
        Memory& wide = by_west_[slot(hint << 12 | near.west)];
        const bool is_known = narrow.colour != no_colour;
        const Colour best = is_known ? narrow.colour : wide.colour != no_colour ? wide.colour : near.west;
        const unsigned agreement =
            unsigned(best == near.west) | unsigned(best == near.north) << 1 | unsigned(best == near.north_east) << 2;
        const unsigned situation = agreement << 3 | near.likeness();
        const bool is_right = coder_.code(best_odds_[is_known ? 1 + narrow.streak : 0][situation], colour == best);
        colour = is_right ? best
                          : code_surprise(colour,
                                          {best, near.west, near.north, near.north_east, wide.colour, near.north_west},
                                          situation);
        narrow.learn(colour);
        wide.learn(colour);
        return colour;
    }

    // Its channels follow, each as the same as in a colour nearby, as zero, or in full.
    Colour code_new_colour(Colour like) {
        if (colours_ == max_colours) return 0;  // Only damage gets here.
        const size_t first = colours_ * image_.channels;
        if constexpr (Coder::reads) image_.palette.resize(first + image_.channels);
        for (size_t channel = 0; channel < image_.channels; ++channel) {
            const uint8_t known = colours_ > 0 ? image_.palette[like * image_.channels + channel] : 0;
            uint8_t& value = image_.palette[first + channel];
            ChannelOdds& odds = channel_odds_[channel];
            if (coder_.code(odds.is_zero[known == 0 ? 1 : 0], value == 0)) continue;
            const bool is_same = known != 0 && coder_.code(odds.is_same, value == known);
            value = is_same ? known : uint8_t(value_odds_.code(coder_, value));
        }
        by_recency_.insert(by_recency_.begin(), Colour(colours_));
        return Colour(colours_++);
    }

private:
    static constexpr size_t guess_count = 6, situations = 64;
    static constexpr int slot_bits = 12;

    struct ChannelOdds {
        std::array<Odds, 2> is_zero;
        Odds is_same;
    };

    static size_t slot(uint32_t key) { return key * 0x9e3779b1U >> (32 - slot_bits); }

    Colour code_surprise(Colour colour, const std::array<Colour, guess_count>& guesses, unsigned situation) {
        for (size_t rank = 1; rank < guess_count; ++rank) {
            const auto guess = guesses.begin() + ptrdiff_t(rank);
            if (*guess == no_colour || std::find(guesses.begin(), guess, *guess) != guess) continue;
            if (coder_.code(guess_odds_[rank][situation], colour == *guess)) return *guess;
        }
        if (coder_.code(is_new_, colour == colours_)) return code_new_colour(guesses[1]);
        const auto age = Coder::reads ? 0 : std::ranges::find(by_recency_, colour) - by_recency_.begin();
        const auto found =
            by_recency_.begin() + std::min(age_odds_.code(coder_, unsigned(age)), unsigned(colours_ - 1));
        std::rotate(by_recency_.begin(), found, found + 1);
        return by_recency_.front();
    }

    Coder& coder_;
    Paletted& image_;
    size_t colours_ = 0;
    std::vector<Colour> by_recency_;  // Of being spelt out.
    std::array<Memory, 1 << slot_bits> by_both_, by_west_;
    std::array<std::array<Odds, situations>, Memory::max_streak + 2> best_odds_;
    std::array<std::array<Odds, situations>, guess_count> guess_odds_;
    Odds is_new_;
    NumberOdds age_odds_;
    std::vector<ChannelOdds> channel_odds_;
    SymbolOdds<8> value_odds_;
};

// Most of an image lies inside patches of one colour. There, one bit stands for a whole block of samples.
template <class Coder>
void code_colours(Coder& coder, Paletted& image, const Hints& hints) {
    constexpr size_t block = 8;
    const auto model = std::make_unique<ColourModel<Coder>>(coder, image);
    const auto width = size_t(hints.rect().width());
    std::vector<Colour> above(width + 1, model->code_new_colour(0));
    std::array<Odds, 4> calm_odds;
    for (size_t row = 0; row < image.samples.size(); row += width) {
        Colour* colours = &image.samples[row];
        const uint8_t* hint = &hints.values()[row];
        Colour west = above[0], north_west = west;
        for (size_t x = 0; x < width;) {
            const size_t end = std::min(x + block, width);
            const auto continues = [&](const Colour* first) {
                return std::all_of(first, first + block, [&](Colour colour) { return colour == west; });
            };
            if (end == x + block && continues(&above[x])) {
                const bool has_same_hints = row > 0 && std::memcmp(hint + x, hint + x - width, block) == 0;
                Odds& odds = calm_odds[(has_same_hints ? 2 : 0) + (above[end] == west ? 1 : 0)];
                if (coder.code(odds, !Coder::reads && continues(colours + x))) {
                    std::fill_n(colours + x, block, north_west = west);
                    x = end;
                }
            }
            for (; x < end; ++x) {
                west = model->code(colours[x], {west, above[x], above[x + 1], north_west}, hint[x]);
                north_west = std::exchange(above[x], colours[x] = west);
            }
        }
        above[width] = west;
    }
}

}  // namespace

std::optional<Bytes> pack_with_palette(const ImageStack& images, const Hints& hints) {
    std::optional<Paletted> paletted = find_colours(images, hints.rect().count());
    if (!paletted) return std::nullopt;
    BitWriter out;
    code_colours(out, *paletted, hints);
    return std::move(out).finish();
}

std::optional<std::vector<Grid<Rgba>>> unpack_with_palette(ByteSpan packed, size_t image_count, const Hints& hints) {
    Paletted paletted{image_count * sizeof(Rgba), {}, std::vector<Colour>(hints.rect().count())};
    BitReader in(packed);
    code_colours(in, paletted, hints);
    if (!in.is_spent()) return std::nullopt;
    std::vector<Grid<Rgba>> images;
    for (size_t first = 0; first < paletted.channels; first += sizeof(Rgba)) {
        Rgba* pixel = images.emplace_back(hints.rect()).values().data();
        const uint8_t* palette = &paletted.palette[first];
        const size_t stride = paletted.channels;
        for (const Colour colour : paletted.samples) std::memcpy(pixel++, palette + colour * stride, sizeof(Rgba));
    }
    return images;
}

}  // namespace fellwalk
