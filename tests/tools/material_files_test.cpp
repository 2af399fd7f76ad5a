#include <random>

#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/base/srgb.hpp"

namespace fellwalk {
namespace {

struct Material {
    Image image, normals;
};

struct Pictures : Terminal {
    Pictures() { ok("fellwalk-world create empty.fell --generator diamond-square --size 512"); }

    void save(const std::string& name, const Image& image, Alpha alpha = Alpha::dropped) const {
        must(write_file(folder / name, encode_png(image, alpha)));
    }

    // The one picture in w.fell that meets an SQL condition.
    Image stored(const std::string& condition) const {
        ok("rm -f part*; sqlite3 w.fell \"SELECT writefile(printf('part%04d', part), bytes) FROM asset_parts WHERE " +
           condition + "\" && cat part* > stored.png");
        return must(decode_png(must(read_file(folder / "stored.png", 1 << 24)), 9'999));
    }

    Material added(const std::string& arguments) const {
        ok("cp empty.fell w.fell && fellwalk-world material add w.fell new " + arguments);
        const std::string hash = ok("fellwalk-world material list w.fell | awk '$2 == \"new\" { printf $NF }'");
        return {stored("hex(hash) LIKE '" + hash + "%'"), stored("hex(hash) NOT LIKE '" + hash + "%'")};
    }
};

Image plain(int width, int height, Rgba colour) {
    return Image(SampleRect::of_size(width, height), colour);
}

// No two corners are alike, so a flip or a swap of channels shows.
Image slopes() {
    return Image::from(SampleRect::of_size(48, 20), [](int x, int y) {
        return Rgba{uint8_t(40 + 4 * x), uint8_t(30 + 6 * y), 90, 255};
    });
}

int worst_colour_error(const Image& image, const Image& expected) {
    REQUIRE(image.rect() == expected.rect());
    int worst = 0;
    for_each_sample(image.rect(), [&](int x, int y) {
        for (int channel = 0; channel < 3; ++channel) {
            worst = std::max(worst, std::abs(image(x, y)[channel] - expected(x, y)[channel]));
        }
    });
    return worst;
}

// 24 bits a pixel, from the bottom row up. When coded, each pixel is a run of one.
Bytes tga_of(const Image& image, bool run_length_coded) {
    Bytes file(18);
    file[2] = run_length_coded ? 10 : 2;
    file[12] = uint8_t(image.rect().width());
    file[14] = uint8_t(image.rect().depth());
    file[16] = 24;
    for_each_sample(image.rect(), [&](int x, int y) {
        const Rgba& pixel = image(x, image.rect().south - y);
        if (run_length_coded) file.push_back(128);
        for (const int channel : {2, 1, 0}) file.push_back(pixel[channel]);
    });
    return file;
}

}  // namespace

TEST_CASE_FIXTURE(Pictures, "a PNG, a JPEG and a TGA each make a material, the right way up") {
    save("a.png", slopes());
    must(write_file(folder / "a.tga", tga_of(slopes(), false)));
    must(write_file(folder / "misnamed.png", tga_of(slopes(), true)));
    ok("gdal_translate -q -ot UInt16 -scale 0 255 0 65535 a.png deep.png");
    for (const std::string file : {"a.png", "deep.png", "a.tga", "misnamed.png"}) {
        CAPTURE(file);
        CHECK(worst_colour_error(added(file).image, slopes()) == 0);
    }
    ok("gdal_translate -q -co QUALITY=98 a.png a.jpg");
    CHECK(worst_colour_error(added("a.jpg").image, slopes()) < 10);
}

TEST_CASE_FIXTURE(Pictures, "grey, palette and transparent pictures keep their colours") {
    const Rgba brown{120, 80, 40, 0};
    save("clear.png", plain(1, 1, brown), Alpha::kept);
    must(write_file(folder / "palette.png",
                    encode_indexed_png(Grid<uint8_t>(SampleRect::of_size(1, 1), 1), std::array{Rgba{}, brown})));
    ok("gdal_translate -q -b 1 clear.png grey.png && gdal_translate -q -b 1 -co QUALITY=100 clear.png grey.jpg");
    CHECK(added("clear.png").image(0, 0) == Rgba{120, 80, 40, 128});
    CHECK(added("palette.png").image(0, 0) == Rgba{120, 80, 40, 128});
    CHECK(added("grey.png").image(0, 0) == Rgba{120, 120, 120, 128});
    CHECK(added("grey.jpg").image(0, 0) == Rgba{120, 120, 120, 128});
}

TEST_CASE_FIXTURE(Pictures, "with no maps, a bright spot is a gentle matt bump") {
    Image spot = plain(9, 9, {60, 60, 60, 255});
    spot(4, 4) = {200, 200, 200, 255};
    save("spot.png", spot);
    const Material material = added("spot.png");
    CHECK(material.image(4, 4)[3] == 255);
    CHECK(std::abs(material.image(0, 0)[3] - 128) < 10);
    CHECK(material.normals(0, 0) == Rgba{128, 128, 255, 230});
    CHECK(material.normals(5, 4)[0] > 150);  // Right of the spot, it faces right.
    CHECK(material.normals(4, 3)[1] > 150);  // Above it, up.
    CHECK(material.normals(4, 3)[2] > 200);
}

TEST_CASE_FIXTURE(Pictures, "maps of any size fill their channels") {
    save("a.png", slopes());
    save("normals.png", plain(96, 96, {100, 170, 240, 255}));
    save("rough.png", plain(5, 3, {70, 70, 70, 255}));
    save("height.png", plain(48, 20, {33, 33, 33, 255}));
    const Material material = added("a.png --normals normals.png --roughness rough.png --height height.png");
    CHECK(material.normals == plain(48, 20, {100, 170, 240, 70}));
    CHECK(material.image(0, 0) == Rgba{40, 30, 90, 33});
}

TEST_CASE_FIXTURE(Pictures, "a large picture shrinks in linear light, and keeps its shape") {
    save("stripes.png", Image::from(SampleRect::of_size(8192, 16), [](int x, int) {
             return x % 2 == 0 ? Rgba{0, 0, 0, 255} : Rgba{255, 255, 255, 255};
         }));
    const Rgba half_light{188, 188, 188, 255};
    CHECK(worst_colour_error(added("stripes.png").image, plain(1024, 2, half_light)) <= 1);
    ok("cp empty.fell w.fell && fellwalk-world outdoors w.fell --sky stripes.png");
    const Image sky = stored("true");
    CHECK(sky.rect() == SampleRect::of_size(4096, 8));
    CHECK(std::abs(mean_colour(sky)[0] - half_light[0]) <= 1);
}

TEST_CASE_FIXTURE(Pictures, "a broken, oversized or missing picture is refused by name, and nothing changes") {
    save("a.png", slopes());
    save("wide.png", plain(8193, 1, {}));
    Bytes tga = tga_of(slopes(), false);
    must(write_file(folder / "cut.tga", ByteSpan(tga).first(tga.size() - 1)));
    tga[13] = tga[15] = 200;
    must(write_file(folder / "vast.tga", tga));
    must(write_file(folder / "coded.tga", tga_of(slopes(), true)));
    ok("gdal_translate -q a.png a.jpg && head -c -40 a.jpg > cut.jpg && head -c -20 a.png > cut.png");
    ok("head -c -2 coded.tga > cut-coded.tga && echo words > text.png && touch nothing.png");
    ok("truncate -s 301M heavy.png");

    const std::string before = ok("fellwalk-world material list empty.fell");
    for (const auto& [file, reason] : {std::pair{"wide.png", "8192"},
                                       {"vast.tga", "8192"},
                                       {"cut.tga", "cut short"},
                                       {"cut-coded.tga", "cut short"},
                                       {"cut.jpg", "not a readable JPEG"},
                                       {"cut.png", "not a readable PNG"},
                                       {"text.png", "not a PNG, JPEG or TGA"},
                                       {"nothing.png", "not a PNG, JPEG or TGA"},
                                       {"heavy.png", "limit"},
                                       {"absent.png", "No such file"}}) {
        const std::string message = refusal(fmt::format("fellwalk-world material add empty.fell new {}", file));
        CHECK(mentions(message, file));
        CHECK(mentions(message, reason));
    }
    for (const std::string map : {"normals", "roughness", "height"}) {
        CHECK(mentions(refusal("fellwalk-world material add empty.fell new a.png --" + map + " cut.jpg"), "cut.jpg"));
    }
    CHECK(ok("fellwalk-world material list empty.fell") == before);
}

TEST_CASE_FIXTURE(Pictures, "a picture with damaged bytes is read or refused, and never crashes the tool") {
    save("a.png", slopes());
    must(write_file(folder / "a.tga", tga_of(slopes(), true)));
    ok("gdal_translate -q a.png a.jpg");
    std::mt19937 random(7);
    for (const std::string name : {"a.png", "a.jpg", "a.tga"}) {
        for (int trial = 0; trial < 8; ++trial) {
            Bytes file = must(read_file(folder / name, 1 << 20));
            const size_t place = random() % file.size();
            file[place] ^= uint8_t(1 + random() % 255);
            must(write_file(folder / "damaged", file));
            const Ran ran = run_in(folder, "cp empty.fell w.fell && fellwalk-world material add w.fell new damaged");
            CHECK((ran.status == 0 || (ran.status == 1 && mentions(ran.err, "damaged"))));
        }
    }
}

}  // namespace fellwalk
