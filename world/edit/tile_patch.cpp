#include "world/edit/tile_patch.hpp"

#include "world/packing/compression.hpp"

namespace fellwalk {
namespace {

// A pixel is treated as two 16-bit numbers, so that a small change of height is a small number even when it
// carries from G into R.
using Half = uint16_t;
constexpr int halves = 2, planes = 4;

Half half_of(Rgba pixel, int half) {
    return Half(pixel[2 * half] << 8 | pixel[2 * half + 1]);
}

// A brush changes neighbouring pixels by nearly the same amount, so each is coded against the plane through the
// three before it. Objects have nothing to do with their neighbours.
Half predicted(int image, const Grid<Half>& change, int x, int z) {
    if (image == objects_image) return 0;
    const auto known = [&](int at_x, int at_z) { return change.rect().contains(at_x, at_z) ? change(at_x, at_z) : 0; };
    return Half(known(x - 1, z) + known(x, z - 1) - known(x - 1, z - 1));
}

Bytes pack_change(int image, const Image& before, const Image& after, const SampleRect& rect) {
    Bytes out;
    for (int half = 0; half < halves; ++half) {
        const auto change = Grid<Half>::from(
            rect, [&](int x, int z) { return Half(half_of(after(x, z), half) - half_of(before(x, z), half)); });
        for (const int shift : {0, 8}) {
            for_each_sample(rect, [&](int x, int z) {
                out.push_back(uint8_t(zigzag(int16_t(change(x, z) - predicted(image, change, x, z))) >> shift));
            });
        }
    }
    return compress(out, Redundancy::repeating);
}

bool add_change(Image& image, const ImagePatch& patch, int sign) {
    if (patch.pixels.overlap(image.rect()) != patch.pixels) return false;
    const size_t count = patch.pixels.count();
    const std::optional<Bytes> in = decompress(patch.change.bytes, planes * count);
    if (!in || in->size() != planes * count) return false;
    for (int half = 0; half < halves; ++half) {
        Grid<Half> change(patch.pixels);
        const uint8_t* low = in->data() + 2 * count * half;
        for_each_sample(patch.pixels, [&](int x, int z) {
            change(x, z) = Half(predicted(patch.image, change, x, z) + unzigzag(low[0] | low[count] << 8));
            ++low;
            const auto sum = Half(half_of(image(x, z), half) + sign * change(x, z));
            image(x, z)[2 * half] = uint8_t(sum >> 8);
            image(x, z)[2 * half + 1] = uint8_t(sum);
        });
    }
    return true;
}

}  // namespace

TilePatch make_patch(const Tile& before, const Tile& after) {
    TileImages from = images_of(before), to = images_of(after);
    TilePatch patch{before.key, {hash_of(from), before.stop_errors}, {hash_of(to), after.stop_errors}};
    for (int index = 0; index <= last_image; ++index) {
        if (!from.contains(index) && !to.contains(index)) continue;
        if (!from.contains(index)) from[index] = image_of(before, index);
        if (!to.contains(index)) to[index] = image_of(after, index);
        const SampleRect changed = changed_samples(from[index], to[index]);
        if (!changed.empty())
            patch.images.push_back({index, changed, {pack_change(index, from[index], to[index], changed)}});
    }
    return patch;
}

Result<Tile> apply_patch(const Tile& tile, const TilePatch& patch, Direction direction) {
    const bool forward = direction == Direction::forward;
    const TileVersion& target = forward ? patch.after : patch.before;
    Tile patched = tile;
    patched.stop_errors = target.stop_errors;
    for (const ImagePatch& image_patch : patch.images) {
        Image image = image_of(patched, image_patch.image);
        if (!level_has_image(tile.key.level, image_patch.image) || !add_change(image, image_patch, forward ? 1 : -1))
            return fail("a patch of tile {} is corrupt", tile.key.name());
        set_image(patched, image_patch.image, image);
    }
    if (hash_of(patched) != target.hash) return fail("a patch does not fit tile {}", tile.key.name());
    return patched;
}

}  // namespace fellwalk
