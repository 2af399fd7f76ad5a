#include "client/script/inspection.hpp"

namespace fellwalk {
namespace {

constexpr int land_check_interval = 4;  // In frames. Holes and lost land last longer than that.
constexpr int still_frames = 3;

Image with_ring(Image picture, glm::ivec2 centre) {
    constexpr int radius = 26, thickness = 3;
    for_each_sample(SampleRect{centre.x, centre.y, centre.x, centre.y}.grown(radius).overlap(picture.rect()),
                    [&](int x, int y) {
                        const double distance = std::hypot(x - centre.x, y - centre.y);
                        if (distance <= radius && distance > radius - thickness) picture(x, y) = {255, 0, 255, 255};
                    });
    return picture;
}

// Overlays that mark the land change with its detail, and a frozen camera loses land on purpose.
bool shows_plain_land(const Frame& frame) {
    return !frame.frozen_camera && !frame.debug.marks_land() && !frame.debug.wireframe &&
           frame.debug.page_content == PageContent::ground;
}

}  // namespace

Inspection::Inspection(Game& game, const std::vector<Detector>& detectors) : game_(game) {
    for (const Detector detector : detectors) tallies_[detector] = {};
}

void Inspection::record(Detector detector, const std::optional<Finding>& finding, const Image* picture) {
    Tally& tally = tallies_.at(detector);
    ++tally.frames;
    if (!finding || ++tally.findings > 1) return;
    const WorldPos eye = game_.camera().eye;
    tally.first = {.line = line_,
                   .detail = fmt::format(
                       "{}, seen from {:.1f},{:.1f} at a height of {:.1f} m, heading {:.0f} and pitch {:.0f}",
                       finding->what, eye.x_m, eye.z_m, eye.y_m, game_.look.heading_degrees, game_.look.pitch_degrees)};
    if (picture != nullptr) tally.first.evidence = finding->pixel ? with_ring(*picture, *finding->pixel) : *picture;
}

void Inspection::check_walker() {
    if (is_on(Detector::walker))
        record(Detector::walker, find_buried_walker(game_.session().player().state(), game_.session().tiles()),
               nullptr);
}

// `frame` again, with the detail that the last frame chose. No time passes, and nothing new is baked.
Capture Inspection::redraw(Frame frame, const Camera& chooser, bool culled) {
    RenderSettings settings = game_.settings.render;
    settings.culling &= culled;
    settings.pages_per_frame = 0;

    frame.frozen_camera = chooser;
    frame.elapsed_s = 0;
    frame.settle = false;
    game_.draw(frame, settings);
    return Capture::read(frame.camera);
}

void Inspection::check_land(Frame frame) {
    const Session& session = game_.session();
    const TilePyramid& tiles = session.tiles();
    const WorldPos eye = frame.camera.eye;
    // A scaled picture has no depth to read, and a diver's land ends in murk.
    if (game_.settings.render.render_scale != 1 || tiles.water_m_at(eye.ground(), session.outdoors()) > eye.y_m) return;
    frame.debug.bare_land = true;
    const Capture land = redraw(frame, frame.camera, true);
    if (is_on(Detector::holes))
        record(Detector::holes, find_holes(land, tiles, game_.settings.render.detail.view_distance_m), &land.picture);
    if (is_on(Detector::ground))
        record(Detector::ground, find_misplaced_ground(land, tiles, session.outdoors()), &land.picture);
    if (is_on(Detector::culling))
        record(Detector::culling, find_lost_land(land, redraw(frame, frame.camera, false)), &land.picture);
}

void Inspection::capture(const Frame& frame) {
    const bool looks_at_pictures = tallies_.size() > size_t(is_on(Detector::walker));
    if (looks_at_pictures && shows_plain_land(frame)) current_ = Capture::read(frame.camera);
}

void Inspection::check_frame(const Frame& frame) {
    if (!current_) return expect_a_cut();
    if (frame_count_++ % land_check_interval == 0) check_land(frame);
    if (previous_ && is_on(Detector::pops)) {
        const Capture redrawn = redraw(previous_frame_, frame.camera, false);
        record(Detector::pops, find_pop(*previous_, redrawn), &redrawn.picture);
    }
    previous_frame_ = frame;
    previous_ = std::exchange(current_, std::nullopt);
}

void Inspection::check_still(double frame_s) {
    const Frame frame = game_.frame(frame_s);
    expect_a_cut();
    if (!shows_plain_land(frame)) return;
    game_.draw(frame);
    const Capture first = Capture::read(frame.camera);
    check_land(frame);
    for (int repeat = 0; repeat < still_frames && is_on(Detector::flicker); ++repeat) {
        game_.draw(frame);
        record(Detector::flicker, find_flicker(first, Capture::read(frame.camera)), &first.picture);
    }
}

std::vector<Check> Inspection::checks() const {
    std::vector<Check> checks;
    for (const auto& [detector, tally] : tallies_) {
        Check& check = checks.emplace_back(tally.first);
        check.kind = "detector";
        check.name = detector_names[size_t(detector)];
        check.verdict = tally.findings > 0 ? Verdict::failed : tally.frames > 0 ? Verdict::passed : Verdict::skipped;
        check.detail = tally.findings > 0 ? fmt::format("in {} of {} frames. The first: {}", tally.findings,
                                                        tally.frames, check.detail)
                       : tally.frames > 0 ? fmt::format("nothing found in {} frames", tally.frames)
                                          : "no frame of this run could show it";
    }
    return checks;
}

}  // namespace fellwalk
