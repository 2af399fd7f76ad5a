// GLB: the ground with a baked texture, and a node for each object, which share one mesh for each kind.

#include "world/models/scene.hpp"

#include <glm/gtc/quaternion.hpp>

#include <map>
#include <numbers>

#include "net/address.hpp"
#include "server/store/outdoors_table.hpp"
#include "server/store/world_file.hpp"
#include "tools/world/exchange/exporting/job.hpp"
#include "tools/world/exchange/exporting/mesh.hpp"
#include "world/base/files.hpp"
#include "world/models/model_limits.hpp"
#include "world/outdoors/stock.hpp"
#include "world/tiles/objects.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_objects = 400'000;

struct Scene {
    std::vector<std::vector<ModelPart>> meshes;
    std::vector<Image> textures;
    std::vector<SceneNode> nodes;
};

// By the north-west sample of each one's cell.
using Placements = std::map<std::pair<int, int>, Placement>;

Result<Bytes> read_stored_asset(const std::string& world, const Hash& hash) {
    if (world.starts_with(url_scheme)) return fail("only an export from the world's file can hold its own models");
    return WorldFile::open(world).map([&](const std::unique_ptr<WorldFile>& file) {
        Bytes bytes;
        for (uint32_t index = 0;; ++index) {
            const AssetPart part = read_asset_part(file->database(), {hash, index});
            bytes.insert(bytes.end(), part.bytes.begin(), part.bytes.end());
            if (part.bytes.empty() || bytes.size() >= part.file_bytes) return bytes;
        }
    });
}

Result<Model> load_model(const std::string& world, const ObjectKind& kind) {
    const std::optional<std::string_view> stock = stock_file(kind.model);
    std::error_code ignored;  // Reading the file then says what is wrong.
    const std::filesystem::path programs = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    Result<Model> model = (stock ? read_file(programs / "../share/fellwalk/assets" / *stock, max_model_bytes)
                                 : read_stored_asset(world, kind.model))
                              .and_then(decode_model);
    if (!model)
        return fail("the model of \"{}\": {}; --no-objects leaves objects out", kind.name, model.error().message);
    return model;
}

// Returns its index. It is the model's finest level.
size_t add_mesh(Scene& scene, Model model) {
    for (ModelPart& part : model.levels.front()) part.texture += scene.textures.size();
    std::ranges::move(model.textures, std::back_inserter(scene.textures));
    scene.meshes.push_back(std::move(model.levels.front()));
    return scene.meshes.size() - 1;
}

std::array<float, 4> rotation_of(const Placement& placement) {
    const auto about = [](glm::vec3 axis, int steps, int steps_in_turn) {
        return glm::angleAxis(2 * std::numbers::pi_v<float> * float(steps) / float(steps_in_turn), axis);
    };
    const glm::quat turn = about({0, 1, 0}, placement.y_turn, Placement::y_steps) *
                           about({1, 0, 0}, placement.x_turn, Placement::tilt_steps) *
                           about({0, 0, 1}, placement.z_turn, Placement::tilt_steps);
    return {turn.x, turn.y, turn.z, turn.w};
}

Result<> add_objects(Scene& scene, const ExportJob& job, const Heights& heights, const Placements& placements) {
    std::map<uint16_t, size_t> mesh_of_kind;
    for (const auto& [cell, placement] : placements) {
        const ObjectKind* kind = job.world.outdoors().find_kind(placement.id);
        if (kind == nullptr) continue;
        if (!mesh_of_kind.contains(kind->id)) {
            Result<Model> model = load_model(job.options.world, *kind);
            if (!model) return fail(model);
            mesh_of_kind[kind->id] = add_mesh(scene, std::move(*model));
        }
        const double x = cell.first + 0.5, z = cell.second + 0.5;
        const double ground_m = job.shape().range.metres(surface_at(heights, x, z).height);
        scene.nodes.push_back({kind->name,
                               mesh_of_kind[kind->id],
                               {float(x * job.cell_m()), float(ground_m), float(z * job.cell_m())},
                               rotation_of(placement)});
    }
    return {};
}

}  // namespace

Result<std::string> write_glb(const ExportJob& job) {
    const SampleRect& samples = job.samples;
    const SampleRect cells{samples.west, samples.north, samples.east - 1, samples.south - 1};
    Heights heights(samples);
    Image colours(samples);
    Placements placements;
    const auto take_tile = [&](const Tile& tile) {
        paint_ground(tile, job.shape(), job.world.outdoors(), colours);
        if (job.options.has_no_objects) return;
        for_each_sample(cells.overlap(tile.objects.rect()), [&](int x, int z) {
            if (const Placement placement = Placement::of(tile.objects(x, z)); placement.id != 0)
                placements[{x, z}] = placement;
        });
    };
    const auto take_band = [&](const Heights& band) -> Result<> {
        heights.paste(band);
        if (placements.size() <= max_objects) return {};
        return fail("the area has more than {} objects; choose a smaller --area, or --no-objects", max_objects);
    };
    if (const Result<> read = job.for_each_band(take_band, take_tile); !read) return fail(read);

    Scene scene;
    scene.meshes.emplace_back().push_back(ground_mesh(heights, job.shape().range, job.cell_m()));
    scene.textures.push_back(std::move(colours));
    scene.nodes.push_back({"terrain", 0, {float(samples.west * job.cell_m()), 0, float(samples.north * job.cell_m())}});
    return add_objects(scene, job, heights, placements)
        .and_then([&] { return write_file(job.draft, encode_scene(scene.meshes, scene.textures, scene.nodes)); })
        .map([&] {
            return job.options.level > 0 ? "Objects stand only at level 0, so forests are painted on the ground"
                                         : fmt::format("It holds {} objects", scene.nodes.size() - 1);
        });
}

}  // namespace fellwalk
