// fellwalk-scene-bench: plays one camera path of a peer benchmark's scene through the client's own tile pyramid and
// renderer, with the terrain settings of the `low` quality. docs/performance.md gives the contract.
#include <nlohmann/json.hpp>
#include <stb_image.h>

#include <chrono>
#include <future>
#include <mutex>

#include "client/app/window.hpp"
#include "renderer/renderer.hpp"
#include "tests/bench/process.hpp"
#include "world/base/files.hpp"
#include "world/sources/raster_source.hpp"

namespace fellwalk {
namespace {

using Json = nlohmann::json;
namespace fs = std::filesystem;

constexpr size_t max_file_bytes = 1 << 30;
constexpr int max_scene_side = 16'385;
constexpr int warm_up_frames = 3;
constexpr size_t save_every = 20;

glm::vec3 vector_of(const Json& list) {
    return {list.at(0).get<float>(), list.at(1).get<float>(), list.at(2).get<float>()};
}

Result<TilePyramid> load_tiles(const fs::path& folder, const Json& scene) {
    auto heights = std::async([&] {
        return read_file(folder / "height.png", max_file_bytes).and_then([](const Bytes& png) {
            return decode_grey16_png(png, max_scene_side);
        });
    });
    Result<Image> weights = read_file(folder / "splat.png", max_file_bytes).and_then([](const Bytes& png) {
        return decode_png(png, max_scene_side);
    });
    Result<Heights> steps = heights.get();
    if (!steps) return fail(steps);
    if (!weights) return fail(weights);

    const double spacing_m = scene.at("metres_per_sample"), side_m = spacing_m * (steps->rect().width() - 1);
    const double low_m = scene.at("height_range").at(0), high_m = scene.at("height_range").at(1);
    const WorldShape shape{spacing_m, {low_m, (high_m - low_m) / max_step}, GroundPos{side_m, side_m}};
    TilePyramid tiles(shape);
    std::mutex inserting;
    make_pyramid(RasterSource(shape, std::move(*steps), std::move(*weights)), [&](Tile tile) {
        const std::scoped_lock lock(inserting);
        tiles.insert(std::make_shared<const Tile>(std::move(tile)));
        return true;
    });
    return tiles;
}

Result<Image> load_picture(const std::filesystem::path& file) {
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load(file.string().c_str(), &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free);
    if (!pixels) return fail("{}: {}", file.string(), stbi_failure_reason());
    Image image(SampleRect::of_size(width, height));
    std::memcpy(image.values().data(), pixels.get(), image.values().size_bytes());
    return image;
}

Result<Renderer> load_renderer(const fs::path& folder, const Json& scene) {
    std::vector<Image> pictures;
    for (const Json& name : scene.at("textures")) {
        Result<Image> colour = load_picture(folder / name.get<std::string>());
        if (!colour) return fail(colour);
        pictures.push_back(std::move(*colour));
    }
    return Renderer::create(data_folder() / "shaders",
                            Scenery::of_pictures(std::move(pictures), scene.at("texture_repeat")));
}

Frame frame_of(const Json& scene, const Json& pose) {
    const Json& eye = pose.at("eye");

    return {.camera = {.eye = {eye.at(0), eye.at(1), eye.at(2)},
                       .forward = vector_of(pose.at("target")) - vector_of(eye),
                       .fov_y_degrees = scene.at("fov_y_degrees"),
                       .near_m = scene.at("near"),
                       .width_px = scene.at("width"),
                       .height_px = scene.at("height")},
            .plain = PlainLook{vector_of(scene.at("sun_direction")), vector_of(scene.at("sun_colour")),
                               vector_of(scene.at("ambient")), vector_of(scene.at("clear_colour"))},
            .elapsed_s = scene.at("seconds_per_frame")};
}

Result<> play(const std::vector<Frame>& frames, const TilePyramid& tiles, Renderer& renderer, const Window& window,
              const RenderSettings& settings, const fs::path& out) {
    Json result{{"gl_renderer", window.gl_renderer()}};
    for (int warm_up = 0; warm_up < warm_up_frames; ++warm_up) {
        Frame first = frames.front();
        first.settle = warm_up == 0;
        renderer.draw(tiles, first, settings);
        glFinish();
        if (warm_up == 0) result["load_ms"] = process_age_ms();
        window.present();
    }
    double total_cpu_ms = 0;
    for (size_t index = 0; index < frames.size(); ++index) {
        const double cpu_before_ms = cpu_ms();
        const auto start = std::chrono::steady_clock::now();
        const FrameStats stats = renderer.draw(tiles, frames[index], settings);
        glFinish();
        result["frame_ms"].push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        total_cpu_ms += cpu_ms() - cpu_before_ms;
        result["triangles"].push_back(stats.terrain.triangles);
        result["patches"].push_back(stats.patches);
        result["pages_baked"].push_back(stats.pages_baked);

        if (index % save_every == 0) {
            const Image picture = read_picture(frames[index].camera.width_px, frames[index].camera.height_px);
            const Result<> saved =
                write_file(out / fmt::format("frame_{:03}.png", index), encode_png(picture, Alpha::dropped));
            if (!saved) return saved;
        }
        window.present();
    }
    result["cpu_ms"] = total_cpu_ms;
    result["peak_rss_mb"] = memory_mb("VmHWM");
    return write_file(out / "result.json", result.dump());
}

Result<> run(const fs::path& folder, const std::string& path, const fs::path& out, std::optional<double> error_px) {
    const Result<Bytes> text = read_file(folder / "scene.json", max_file_bytes);
    if (!text) return fail(text);
    const Json scene = Json::parse(*text);
    std::vector<Frame> frames;
    for (const Json& pose : scene.at("paths").value(path, Json::array())) frames.push_back(frame_of(scene, pose));
    if (frames.empty()) return fail("the scene has no path named {}", path);

    auto loading = std::async([&] { return load_tiles(folder, scene); });
    const Result<std::unique_ptr<Window>> window =
        Window::open({.size = {scene.at("width"), scene.at("height")}, .vsync = false});
    if (!window) return fail(window);
    Result<Renderer> renderer = load_renderer(folder, scene);
    if (!renderer) return fail(renderer);
    const Result<TilePyramid> tiles = loading.get();
    if (!tiles) return fail(tiles);

    RenderSettings settings = RenderSettings::of(Quality::low);
    settings.detail.view_distance_m = std::max<double>(settings.detail.view_distance_m, scene.at("far"));
    settings.error_px = error_px.value_or(settings.error_px);
    return play(frames, *tiles, *renderer, **window, settings, out);
}

}  // namespace
}  // namespace fellwalk

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const bool asks = words.size() == 1 && (words[0] == "--help" || words[0] == "--version");
    if (words.size() < 3 || words.size() > 4) {
        const char* usage = "usage: fellwalk-scene-bench SCENE_DIR PATH_NAME OUT_DIR [MESH_ERROR_PX]";
        fmt::print(asks ? stdout : stderr, "{}\n", asks && words[0] == "--version" ? FELLWALK_VERSION : usage);
        return asks ? 0 : 2;
    }
    const auto done = fellwalk::run(words[0], words[1], words[2],
                                    words.size() > 3 ? std::optional(std::stod(words[3])) : std::nullopt);
    if (!done) fmt::print(stderr, "fellwalk-scene-bench: {}\n", done.error().message);
    return done ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "fellwalk-scene-bench: %s\n", error.what());
    return 1;
}
