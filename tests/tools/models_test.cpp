#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include <numbers>

#include "tests/support/programs.hpp"
#include "world/base/files.hpp"
#include "world/models/geometry.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

using Json = nlohmann::json;

const std::string square_obj =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

Image plain(Rgba colour, int width = 2) {
    return Image(SampleRect::of_size(width, 2), colour);
}

// A shape turned about the y axis, from (radius, height) pairs, with flat faces.
std::string lathe_obj(const std::vector<glm::vec2>& profile, int sides) {
    std::string text;
    for (int ring = 0; ring < int(profile.size()); ++ring) {
        for (int side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            const glm::vec2 point = profile[ring];
            text += fmt::format("v {} {} {}\n", 40 + point.x * std::cos(angle), point.y, -point.x * std::sin(angle));
        }
        for (int side = 0; ring > 0 && side < sides; ++side) {
            const int here = ring * sides + side + 1, next = ring * sides + (side + 1) % sides + 1;
            text += fmt::format("f {} {} {} {}\n", here - sides, next - sides, next, here);
        }
    }
    return text;
}

glm::vec3 facing(const ModelPart& part, size_t triangle) {
    const auto at = [&](size_t corner) {
        return to_vector(part.vertices[part.indices[3 * triangle + corner]].position);
    };
    return glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
}

struct Workshop : Terminal {
    Workshop() { ok("fellwalk-world create empty.fell --generator diamond-square --size 128"); }

    template <class Contents>
    void put(const std::string& name, const Contents& contents) const {
        must(write_file(folder / name, contents));
    }

    // The model that a new world holds once the file is added to it.
    Model added(const std::string& arguments) const {
        ok("cp empty.fell w.fell && fellwalk-world object add w.fell thing " + arguments);
        ok("rm -f part*; sqlite3 w.fell \"SELECT writefile(printf('part%04d', part), bytes) FROM asset_parts\"");
        ok("cat part* > stored.glb");
        return must(decode_model(must(read_file(folder / "stored.glb", max_model_bytes))));
    }

    std::string refused(const std::string& arguments) const {
        return refusal("fellwalk-world object add empty.fell thing " + arguments);
    }

    // A red triangle that faces +z, with its buffer and its texture beside it in `m/`.
    Json triangle_gltf() const {
        const std::array<float, 24> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0};
        put("m/the data.bin", ByteSpan(reinterpret_cast<const uint8_t*>(numbers.data()), sizeof numbers));
        put("m/skin.png", encode_png(plain({10, 20, 30, 64})));
        return Json::parse(R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
            "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1,"COLOR_0":2},"material":0}]}],
            "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
            "textures":[{"source":0}],"images":[{"uri":"skin.png"},{"uri":"unused and missing.png"}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
                         {"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC2"},
                         {"bufferView":0,"byteOffset":60,"componentType":5126,"count":3,"type":"VEC3"}],
            "bufferViews":[{"buffer":0,"byteLength":96}],"buffers":[{"uri":"the%20data.bin","byteLength":96}]})");
    }
};

}  // namespace

TEST_CASE_FIXTURE(Workshop, "each sample model comes in with its texture, at the height that is asked for") {
    const std::map<std::string, size_t> triangles{{"kaykit_rock_obj/rock_single_A.obj", 18},
                                                  {"kaykit_tree_gltf/tree_single_A.gltf", 50},
                                                  {"kenney_tree/tree.glb", 2 * 330},  // It shows both sides.
                                                  {"khronos_box/BoxTextured.glb", 12},
                                                  {"khronos_box/BoxTextured.gltf", 12}};
    for (const auto& sample : triangles) {
        const std::optional<std::string> file = sample_data("models/" + sample.first);
        if (!file) return;
        CAPTURE(*file);
        const Model model = added(*file + " --height 5");
        const Extent extent = extent_of(model.levels.front());
        CHECK(count_triangles(model.levels.front()) == sample.second);
        CHECK(model.textures.at(0).rect().width() > 100);
        CHECK(extent.high.y == doctest::Approx(5));
        CHECK(extent.low.y < 1e-4F);
        for (const std::vector<ModelPart>& level : model.levels) CHECK(extent_of(level).size().y > 4.5F);
    }
}

TEST_CASE_FIXTURE(Workshop, "a glTF file's transforms, colours and mask are applied") {
    Json gltf = triangle_gltf();
    gltf["nodes"] = Json::parse(R"([{"children":[1],"translation":[50,7,0],"rotation":[0,0.70710678,0,0.70710678]},
                                    {"mesh":0,"scale":[-2,3,1]}])");
    gltf["materials"][0] = Json::parse(R"({"alphaMode":"MASK","alphaCutoff":0.2,"pbrMetallicRoughness":{
        "baseColorFactor":[0.5,1,1,1],"baseColorTexture":{"index":0,"extensions":{
            "KHR_texture_transform":{"offset":[0.5,0],"scale":[2,4]}}}}})");
    put("m/a.gltf", gltf.dump());
    const Model model = added("m/a.gltf --scale 2");

    const ModelPart& part = model.levels.at(0).at(0);
    const Extent extent = extent_of(model.levels[0]);
    CHECK(glm::distance(extent.low, {0, 0, -2}) < 1e-3F);
    CHECK(glm::distance(extent.high, {0, 6, 2}) < 1e-3F);
    CHECK(facing(part, 0).x == doctest::Approx(1));
    CHECK(part.is_foliage);
    CHECK(model.textures.at(part.texture)(0, 0) == Rgba{10, 20, 30, 160});
    for (const ModelVertex& vertex : part.vertices) {
        CHECK(vertex.normal[0] == doctest::Approx(1));
        CHECK(vertex.colour == Rgba{188, 0, 0, 255});
        if (vertex.position[1] > 1) CHECK(vertex.uv == std::array{0.5F, 4.0F});
    }
}

TEST_CASE_FIXTURE(Workshop, "a solid sheet that shows both sides gains a back") {
    Json gltf = triangle_gltf();
    gltf["materials"][0]["doubleSided"] = true;
    put("m/a.gltf", gltf.dump());
    const ModelPart part = added("m/a.gltf").levels.at(0).at(0);
    CHECK(!part.is_foliage);
    REQUIRE(part.indices.size() == 6);
    CHECK(facing(part, 0) == -facing(part, 1));
}

TEST_CASE_FIXTURE(Workshop, "an OBJ file takes colours, a JPEG and a mask from its materials") {
    put("leaf.png", encode_png(plain({40, 200, 40, 255}), Alpha::dropped));
    ok("gdal_translate -q -co QUALITY=98 leaf.png leaf.jpg");
    Image mask = plain({255, 255, 255, 255});
    mask(1, 0) = {0, 0, 0, 255};
    put("maps/mask.png", encode_png(mask));
    put("my plant.mtl",
        "newmtl leaf\nKd 0 0 0\nmap_Kd C:\\art\\leaf.jpg\nmap_d maps\\mask.png\nnewmtl pot\nKd 1 0 0\n");
    put("plant.OBJ", "mtllib my plant.mtl\nusemtl leaf\n" + square_obj + "usemtl pot\nf -4 -2 -3\n");
    const Model model = added("plant.OBJ");

    REQUIRE(model.levels.at(0).size() == 2);
    const ModelPart &leaf = model.levels[0][0], &pot = model.levels[0][1];
    const Image& texture = model.textures.at(leaf.texture);
    CHECK(leaf.is_foliage);
    CHECK(std::abs(texture(0, 0)[1] - 200) < 5);
    CHECK(texture(0, 0)[3] > 128);
    CHECK(texture(1, 0)[3] < 128);
    CHECK(leaf.vertices.size() == 4);
    for (const ModelVertex& vertex : leaf.vertices) {
        CHECK(vertex.uv[1] == 1 - vertex.position[1]);
        CHECK(vertex.colour == Rgba{255, 255, 255, 255});
    }
    CHECK(!pot.is_foliage);
    CHECK(pot.vertices.at(0).colour == Rgba{255, 0, 0, 255});
    CHECK(pot.vertices.at(0).normal == std::array<float, 3>{0, 0, -1});
}

TEST_CASE_FIXTURE(Workshop, "a tree blocks walkers with its trunk, and a ball with its whole width") {
    put("tree.obj", lathe_obj({{0.25, 10}, {0.25, 12}, {3, 12}, {0, 18}}, 8));
    CHECK(glm::distance(extent_of(added("tree.obj").levels[0]).low, {-3, 0, -3}) < 1e-3F);
    CHECK(mentions(ok("fellwalk-world object list w.fell | grep thing"), "0.25,8.00"));

    std::vector<glm::vec2> profile;
    for (int step = -16; step <= 16; ++step) profile.emplace_back(std::cos(step / 10.2), std::sin(step / 10.2));
    put("ball.obj", lathe_obj(profile, 48));
    const Model ball = added("ball.obj");
    CHECK(mentions(ok("fellwalk-world object list w.fell | grep thing"), "1.00,2.00"));
    REQUIRE(ball.levels.size() == 3);
    CHECK(count_triangles(ball.levels[2]) * 8 < count_triangles(ball.levels[0]));
    CHECK(glm::distance(extent_of(ball.levels[2]).size(), glm::vec3(2)) < 0.2F);
}

TEST_CASE_FIXTURE(Workshop, "a large texture is shrunk, and a vast one is refused") {
    put("m/a.gltf", triangle_gltf().dump());
    put("m/skin.png", encode_png(plain({9, 9, 9, 255}, 4'096)));
    CHECK(added("m/a.gltf").textures.at(0).rect().width() == 1'024);
    put("m/skin.png", encode_png(plain({9, 9, 9, 255}, 9'000)));
    CHECK(mentions(refused("m/a.gltf"), "m/a.gltf: skin.png: is 9000 x 2"));
}

TEST_CASE_FIXTURE(Workshop, "a broken glTF file is refused with its name and the reason") {
    const auto refused_with = [&](const std::string& pointer, const Json& value) {
        Json gltf = triangle_gltf();
        gltf[Json::json_pointer(pointer)] = value;
        put("m/a.gltf", gltf.dump());
        const std::string reason = refused("m/a.gltf");
        CHECK(mentions(reason, "m/a.gltf: "));
        return reason;
    };
    put("private.png", encode_png(plain({})));
    CHECK(mentions(refused_with("/images/0/uri", "gone.png"), "gone.png: No such file"));
    CHECK(mentions(refused_with("/images/0/uri", "the%20data.bin"), "data.bin: "));
    CHECK(mentions(refused_with("/images/0/uri", "../private.png"), "outside the model's folder"));
    CHECK(mentions(refused_with("/images/0/uri", (folder / "private.png").string()), "outside the model's folder"));
    CHECK(mentions(refused_with("/buffers/0/uri", "gone.bin"), "gone.bin: No such file"));
    CHECK(mentions(refused_with("/extensionsRequired/0", "KHR_draco_mesh_compression"), "KHR_draco"));
    CHECK(mentions(refused_with("/nodes/0/scale", {1, 900, 1}), "its size is 900 m"));
    CHECK(mentions(refused("gone.glb"), "gone.glb: No such file"));
    CHECK(mentions(refused("private.png"), "not a glTF, GLB or OBJ"));
    CHECK(ok("fellwalk-world object list empty.fell").find("thing") == std::string::npos);
}

TEST_CASE_FIXTURE(Workshop, "a broken OBJ file is refused with its name and the reason") {
    const auto refused_obj = [&](const std::string& text) {
        put("a.obj", text);
        return refused("a.obj");
    };
    CHECK(mentions(refused_obj("some words\n"), "a.obj: has no triangles"));
    CHECK(mentions(refused_obj("mtllib gone.mtl\n" + square_obj), "a.obj: gone.mtl: No such file"));
    for (const std::string face :
         {"f 1 2 9", "f 1 2 3 9", "f 1 2 -9", "f 1 2 3 4 -9", "f 1/7 2/7 3/7", "f 1//1 2//1 3//1"}) {
        CHECK(mentions(refused_obj(square_obj + face), "missing"));
    }
    std::string many = square_obj;
    for (size_t face = 0; face < max_model_triangles / 2; ++face) many += "f 1 2 3 4\n";
    CHECK(mentions(refused_obj(many), "limit of 250000 triangles"));
}

}  // namespace fellwalk
