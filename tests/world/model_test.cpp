#include "world/models/model.hpp"

#include <glm/glm.hpp>
#include <rapidcheck.h>

#include <random>

#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"
#include "world/base/files.hpp"
#include "world/models/geometry.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

// Each level has a part for each texture.
Model random_model(uint32_t seed, int levels, int textures) {
    std::mt19937 random(seed);
    const auto number = [&] { return float(random() % 2'001) / 100 - 10; };
    const auto colour = [&] {
        return Rgba{uint8_t(random()), uint8_t(random()), uint8_t(random()), uint8_t(random())};
    };
    Model model{.levels = std::vector(levels, std::vector<ModelPart>(textures))};
    for (int texture = 0; texture < textures; ++texture) {
        model.textures.push_back(Image::from(SampleRect::of_size(3, 2), [&](int, int) { return colour(); }));
        for (std::vector<ModelPart>& level : model.levels) {
            ModelPart& part = level[texture];
            part = {.texture = size_t(texture), .is_foliage = random() % 2 == 0};
            for (int at = 0; at < 6; ++at) {
                part.vertices.push_back({{number(), number(), number()}, {0, 0, -1}, {number(), number()}, colour()});
                part.indices.push_back(uint32_t(random() % 6));
            }
        }
    }
    return model;
}

bool same_vertex(const ModelVertex& a, const ModelVertex& b) {
    return a.position == b.position && a.normal == b.normal && a.uv == b.uv && a.colour == b.colour;
}

bool same_part(const ModelPart& a, const ModelPart& b) {
    return a.indices == b.indices && a.texture == b.texture && a.is_foliage == b.is_foliage &&
           std::ranges::equal(a.vertices, b.vertices, same_vertex);
}

// What the renderer relies on.
bool is_sound(const Model& model) {
    const auto sound_vertex = [](const ModelVertex& vertex) {
        return glm::length(to_vector(vertex.position)) < 2 * max_model_reach_m &&
               std::abs(glm::length(to_vector(vertex.normal)) - 1) < 1e-3F &&
               std::isfinite(vertex.uv[0] + vertex.uv[1]);
    };
    const auto sound_part = [&](const ModelPart& part) {
        return !part.indices.empty() && part.indices.size() % 3 == 0 && part.texture < model.textures.size() &&
               std::ranges::max(part.indices) < part.vertices.size() &&
               std::ranges::all_of(part.vertices, sound_vertex);
    };
    return !model.levels.empty() && std::ranges::all_of(model.levels, [&](const std::vector<ModelPart>& level) {
        return !level.empty() && std::ranges::all_of(level, sound_part);
    });
}

// A GLB file of one triangle, written out by hand. Each change replaces one piece of its JSON with another.
Bytes triangle_glb(std::initializer_list<std::pair<std::string, std::string>> changes = {}) {
    std::string json = R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
        "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]})";
    for (const auto& [from, to] : changes) json.replace(json.find(from), from.size(), to);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};

    Bytes glb;
    const auto add = [&](const auto& values) {
        for (const std::byte byte : std::as_bytes(std::span(values))) glb.push_back(uint8_t(byte));
    };
    const auto json_bytes = uint32_t(json.size());
    add(std::array<uint32_t, 5>{0x46546c67, 2, 28 + json_bytes + 36, json_bytes, 0x4e4f534a});
    add(json);
    add(std::array<uint32_t, 2>{36, 0x004e4942});
    add(corners);
    return glb;
}

std::string refusal(const std::string& from, const std::string& to) {
    return error_of(decode_model(triangle_glb({{from, to}})));
}

std::string repeated(const std::string& text, size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

}  // namespace

TEST_CASE("a model comes back as it was written") {
    CHECK(rc::check([](uint32_t seed) {
        const Model model = random_model(seed, *rc::gen::inRange(1, 4), *rc::gen::inRange(1, 4));
        const Model read = must(decode_model(encode_model(model)));
        RC_ASSERT(bool(read.textures == model.textures));
        RC_ASSERT(std::ranges::equal(read.levels, model.levels,
                                     [](const auto& a, const auto& b) { return std::ranges::equal(a, b, same_part); }));
    }));
}

TEST_CASE("a bare triangle gains a normal and a white texture, and a mirror keeps its front in front") {
    const Model model = must(decode_model(triangle_glb({{R"("mesh":0)", R"("mesh":0,"scale":[-2,1,1])"}})));
    const ModelPart& part = model.levels.at(0).at(0);
    CHECK(model.textures.at(part.texture)(0, 0) == Rgba{255, 255, 255, 255});
    CHECK(extent_of(model.levels[0]).low.x == -2);
    for (const uint32_t index : part.indices) CHECK(part.vertices[index].normal == std::array<float, 3>{0, 0, 1});
}

TEST_CASE("a model that is cut short is refused") {
    const Bytes glb = encode_model(random_model(1, 2, 2));
    for (size_t size = 0; size < glb.size(); ++size) CHECK(!decode_model(Bytes(glb.data(), glb.data() + size)));

    Bytes short_chunk = triangle_glb();
    short_chunk.resize(short_chunk.size() - 8);
    const auto length = uint32_t(short_chunk.size());
    std::memcpy(&short_chunk[8], &length, sizeof length);
    CHECK(mentions(error_of(decode_model(short_chunk)), "chunks"));
}

TEST_CASE("a damaged model is refused or is sound") {
    const Bytes glb = encode_model(random_model(2, 2, 1));
    std::mt19937 random(3);
    int accepted = 0, refused = 0;
    for (int trial = 0; trial < 1'500; ++trial) {
        Bytes damaged = glb;
        for (int change = 0; change <= trial % 40; ++change) {
            // A digit for a digit leaves the JSON readable, and so reaches the deeper checks.
            uint8_t& byte = damaged[random() % damaged.size()];
            if (std::isdigit(byte) != 0) byte = uint8_t('0' + random() % 10);
        }
        damaged[random() % damaged.size()] = uint8_t(random());
        const Result<Model> model = decode_model(damaged);
        ++(model ? accepted : refused);
        if (model) CHECK(is_sound(*model));
    }
    CHECK(accepted > 50);
    CHECK(refused > 50);
}

TEST_CASE("a model that names a local file does not read it") {
    const TempFolder folder;
    must(write_file(folder / "corners.bin", Bytes(36)));
    must(write_file(folder / "private.png", encode_png(Image(SampleRect::of_size(2, 2)))));
    const std::string uri = fmt::format(R"("buffers":[{{"uri":"{}",)", (folder / "corners.bin").string());
    CHECK(mentions(refusal(R"("buffers":[{)", uri), "names another file"));

    const std::string paint = fmt::format(R"("images":[{{"uri":"{}"}}],"textures":[{{"source":0}}],
        "materials":[{{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":0}}}}}}],"meshes":[{{"primitives":[{{"material":0,)",
                                          (folder / "private.png").string());
    CHECK(mentions(refusal(R"("meshes":[{"primitives":[{)", paint), "image 0: names another file"));
}

TEST_CASE("a model whose numbers point outside it is refused") {
    CHECK(mentions(refusal(R"("count":3)", R"("count":4)"), "overruns its buffer view"));
    CHECK(mentions(refusal(R"("count":3)", R"("count":3,"byteOffset":18446744073709551612)"), "overruns"));
    CHECK(mentions(refusal(R"("buffer":0)", R"("buffer":0,"byteOffset":4)"), "overruns its buffer"));
    CHECK(mentions(refusal(R"("count":3)", R"("count":2)"), "whole triangles"));
    CHECK(mentions(refusal(R"("POSITION":0)", R"("POSITION":1)"), "accessor 1"));
    CHECK(mentions(refusal(R"("mesh":0)", R"("mesh":0,"children":[0])"), "more than once"));
    CHECK(mentions(refusal(R"("mesh":0)", R"("mesh":0,"translation":[0,501,0])"), "500"));
    CHECK(mentions(refusal(R"({"byteLength":36})", R"({"byteLength":0})"), "not valid glTF"));

    Model model = random_model(4, 1, 1);
    model.levels[0][0].indices[0] = 6;
    CHECK(mentions(error_of(decode_model(encode_model(model))), "vertex 6"));
    model = random_model(4, 1, 1);
    model.levels[0][0].vertices[0].position[1] = std::numeric_limits<float>::quiet_NaN();
    CHECK(mentions(error_of(decode_model(encode_model(model))), "finite"));
}

TEST_CASE("a model past a limit is refused") {
    CHECK(mentions(error_of(decode_model(Bytes(max_model_bytes + 1))), "bytes"));
    CHECK(mentions(refusal("{", R"({"extras":)" + repeated("[", 50'000) + repeated("]", 50'000) + ","), "nests"));
    CHECK(mentions(refusal("{", R"({"extras":[)" + repeated("0,", max_gltf_values) + "0],"), "values"));
    CHECK(mentions(refusal("{", R"({"materials":[)" + repeated("{},", max_gltf_list) + "{}],"), "list"));
    CHECK(mentions(refusal(R"("buffers":[)", R"("buffers":[{"byteLength":36},)"), "more than one buffer"));
    CHECK(mentions(refusal(R"("primitives":[)", R"("primitives":[)" + repeated(R"({"attributes":{}},)", max_gltf_list)),
                   "parts"));
    CHECK(mentions(error_of(decode_model(encode_model(random_model(5, 1, max_model_textures + 1)))), "textures"));

    Model model = random_model(5, 2, 1);
    for (std::vector<ModelPart>& level : model.levels) level[0].indices.resize(3 * (max_model_triangles / 2 + 1));
    CHECK(mentions(error_of(decode_model(encode_model(model))), "triangles"));
    model = random_model(5, 1, 1);
    model.textures[0] = Image(SampleRect::of_size(max_model_texture_side + 1, 1));
    CHECK(mentions(error_of(decode_model(encode_model(model))), "pixels"));
}

}  // namespace fellwalk
