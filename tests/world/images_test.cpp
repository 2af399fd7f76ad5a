#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/shell.hpp"
#include "world/base/files.hpp"
#include "world/base/text.hpp"

namespace fellwalk {
namespace {

uint32_t crc_of(ByteSpan bytes) {
    uint32_t crc = ~0U;
    for (const uint8_t byte : bytes) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320U : 0);
    }
    return ~crc;
}

// Straight after the header.
Bytes with_chunk(Bytes png, std::string_view type_and_data) {
    Bytes chunk{0, 0, 0, uint8_t(type_and_data.size() - 4)};
    chunk.insert(chunk.end(), type_and_data.begin(), type_and_data.end());
    const uint32_t crc = crc_of(ByteSpan(chunk).subspan(4));
    for (const int shift : {24, 16, 8, 0}) chunk.push_back(uint8_t(crc >> shift));
    png.insert(png.begin() + 33, chunk.begin(), chunk.end());
    return png;
}

Image speckled() {
    return Image::from(SampleRect::of_size(129, 129), [](int x, int z) {
        return Rgba{uint8_t(x), uint8_t(3 * z), uint8_t(x ^ z), std::array<uint8_t, 4>{0, 1, 128, 255}[x % 4]};
    });
}

}  // namespace

TEST_CASE("a height image has world z along its columns, world x down its rows, and R * 256 + G as the step") {
    Tile tile{.key = {0, 2, -1}, .heights = Heights(TileKey{0, 2, -1}.samples())};
    tile.heights(256 + 5, -128 + 9) = 0x1234;
    const Image image = image_of(tile, height_image);
    CHECK(image(9, 5) == Rgba{0x12, 0x34, 0, 255});
    CHECK(image(5, 9) == Rgba{0, 0, 0, 255});
    CHECK(sample_of_pixel(tile.key, 5 * 129 + 9) == std::pair(256 + 5, -128 + 9));
}

TEST_CASE("every channel of every image survives a tile and a PNG, whatever its alpha") {
    Tile tile{.key = {1, -3, 4}};
    for (const int index : {0, 1, 3}) set_image(tile, index, must(decode_png(encode_png(speckled()), 129)));
    for (const int index : {0, 1, 3}) CHECK(image_of(tile, index) == speckled());
    CHECK(image_of(tile, 2) == Image(SampleRect::of_size(129, 129)));
}

TEST_CASE("water, objects and cover lie the same way round as heights, and each counts in the hash") {
    Tile fine{.key = {0, 2, -1}, .heights = Heights(TileKey{0, 2, -1}.samples())}, coarse = fine;
    coarse.key.level = 1;
    for (const int index : {water_image, objects_image, cover_image}) {
        Tile& tile = index == cover_image ? coarse : fine;
        const Tile before = tile;
        Image image = image_of(tile, index);
        CHECK(image.rect().width() == (index == objects_image ? 128 : 129));
        set_image(tile, index, image);
        CHECK(tile == before);
        image(9, 5) = {0x12, 0x34, 0, 255};
        set_image(tile, index, image);
        CHECK(image_of(tile, index) == image);
        CHECK(hash_of(tile) != hash_of(before));
    }
    CHECK(fine.water(256 + 5, -128 + 9) == 0x1234);
    CHECK(fine.objects(256 + 5, -128 + 9) == Rgba{0x12, 0x34, 0, 255});
    CHECK(coarse.cover(256 + 5, -128 + 9) == Rgba{0x12, 0x34, 0, 255});
}

TEST_CASE("a change to any image raises the revision of that spot alone, and bounds take in the water") {
    for (const int index : {first_splat_image + 2, water_image, objects_image, cover_image}) {
        const TileKey key{index == cover_image ? 1 : 0, 0, 0};
        const Tile blank{.key = key, .heights = Heights(key.samples())};
        Tile marked = blank;
        Image image = image_of(blank, index);
        image(20, 100) = {0x40, 0, 0, 255};
        set_image(marked, index, image);
        TilePyramid tiles(endless_shape);
        tiles.insert(std::make_shared<const Tile>(blank));
        for (const Tile& next : {marked, blank}) {
            tiles.insert(std::make_shared<const Tile>(next));
            CHECK(tiles.find(key)->changed_since(tiles.revision() - 1) == SampleRect{96, 16, 103, 23});
            CHECK(tiles.find(key)->quadrants[1].high_m == (next.water.empty() ? -1'024 : 0));
        }
    }
}

TEST_CASE("gamma and colour chunks change no value") {
    using namespace std::string_view_literals;
    // The profile is an empty zlib stream.
    for (const std::string_view chunk : {"gAMA\0\0\x88\xb8"sv, "sRGB\0"sv, "iCCPp\0\0\x78\x9c\x03\0\0\0\0\x01"sv}) {
        CHECK(must(decode_png(with_chunk(encode_png(speckled()), chunk), 129)) == speckled());
    }
}

TEST_CASE("a damaged, cut or oversized PNG is refused") {
    const Bytes png = encode_png(speckled());
    CHECK(mentions(error_of(decode_png(png, 128)), "129 x 129"));
    CHECK(rc::check([&] {
        Bytes flipped = png;
        flipped[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, png.size() - 12))] ^= 0x10;
        RC_ASSERT(!decode_png(flipped, 129));
        RC_ASSERT(
            !decode_png(ByteSpan(png).first(*rc::gen::resize(100, rc::gen::inRange<size_t>(0, png.size() - 16))), 129));
    }));
}

TEST_CASE("an interlaced PNG of each colour type decodes like the plain one") {
    for (const char* kind : {"0g08", "0g16", "2c08", "3p04", "3p08", "4a08", "6a08"}) {
        const auto plain = sample_data(fmt::format("pngsuite/basn{}.png", kind)),
                   interlaced = sample_data(fmt::format("pngsuite/basi{}.png", kind));
        if (!plain || !interlaced) return;
        CHECK(must(decode_png(must(read_file(*plain, 1 << 20)), 64)) ==
              must(decode_png(must(read_file(*interlaced, 1 << 20)), 64)));
    }
}

TEST_CASE("a hash follows the pixels, and not the tile's place or errors") {
    const FormulaSource flat(endless_shape, [](double, double) { return 3.0; });
    Tile one = make_tile(flat, {0, 0, 0}), other = make_tile(flat, {2, 5, 5});
    other.stop_errors = {1, 2, 3, 4};
    CHECK(hash_of(one) == hash_of(other));
    ++one.splats[0](7, 7)[3];
    CHECK(hash_of(one) != hash_of(other));
}

TEST_CASE("numbers and names are read as people type them") {
    CHECK(must(parse_place(" -1.5e3 , +20 ")) == GroundPos{-1'500, 20});
    for (const char* wrong : {"", "1", "1,2,3", "1;2", "1,nan", "1,2m", "3e7,0"}) CHECK(!parse_place(wrong));
    const std::vector<std::string> names{"wireframe", "frame", "contours"};
    CHECK(must(match_name("overlay", "Frame", names)) == 1);
    CHECK(mentions(error_of(match_name("overlay", "wire", names)), "did you mean \"wireframe\""));
}

}  // namespace fellwalk
