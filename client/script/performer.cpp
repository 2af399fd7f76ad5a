#include "client/script/performer.hpp"

#include <SDL.h>

#include "client/app/controls.hpp"
#include "client/app/play.hpp"
#include "client/script/route_map.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

// The server sends land only near the player, so the player is kept this near a free camera.
constexpr double tether_m = 300;
constexpr double least_clearance_m = 0.5;

// What a moving step does at each moment: it sets the camera, and gives the walk's input.
using Motion = std::function<WalkInput(double time_s, double elapsed_s)>;

class Performer {
public:
    Performer(const Script& script, Game& game, Overlays& overlays, const PerformanceOutputs& outputs, Report& report)
        : game_(game),
          session_(game.session()),
          overlays_(overlays),
          outputs_(outputs),
          report_(report),
          inspection_(game, script.detectors),
          is_picture_(script.mode == ScriptMode::picture),
          frame_s_(1 / script.frames_per_second) {
        game.repeatable = is_picture_;
        Gui::set_mouse_enabled(false);
    }

    Result<> run(const Step& step) {
        step_ = &step;
        inspection_.set_line(step.line);
        return game_.wait_until([&] { return game_.is_ready(); }, step.timeout_s, "the land to become playable")
            .and_then([&] { return std::visit([&](const auto& action) { return act(action); }, step.action); });
    }

    // What only the world can tell is wrong with a step, before any step runs.
    Result<> check(const Step& step) {
        Result<> sound = game_.wait_until([&] { return session_.has_joined(); }, step.timeout_s, "the server");
        if (!sound) return sound;
        const WorldShape& shape = session_.tiles().shape();
        if (const auto* teleport = std::get_if<TeleportStep>(&step.action))
            sound = check_place(teleport->place, 0, shape);
        if (const auto* fly = std::get_if<FlyStep>(&step.action)) {
            for (const PathPoint& point : fly->points)
                sound = first_failure({sound, check_place(point.eye.ground(), 0, shape)});
        }
        const auto* edit = std::get_if<EditStep>(&step.action);
        const auto* edits = edit != nullptr ? std::get_if<ApplyEdits>(&edit->command) : nullptr;
        return edits != nullptr ? check_edit(edits->edits.front(), shape, session_.outdoors()) : sound;
    }

    void finish() {
        std::ranges::move(inspection_.checks(), std::back_inserter(report_.checks));
        if (game_.is_ready()) report_.route = route_.draw(session_.tiles(), session_.outdoors());
    }

private:
    Result<> act(const FlyStep& step) {
        std::vector<PathPoint> points = step.points;
        // From the last point back, so that the camera ends up at the first.
        for (auto point = points.rbegin(); step.above_ground && point != points.rend(); ++point) {
            const Result<double> ground_m = move_player(point->eye.ground());
            if (!ground_m) return fail(ground_m);
            point->eye.y_m += *ground_m;
        }
        const CameraPath path(std::move(points));
        const auto place_camera = [&](double time_s, double /*elapsed_s*/) {
            constexpr double moment_s = 0.1;
            const PathPoint now = path.at(time_s), next = path.at(time_s + moment_s);
            game_.free_camera = {now.eye,
                                 {(next.eye.x_m - now.eye.x_m) / moment_s, (next.eye.z_m - now.eye.z_m) / moment_s}};
            game_.look = {now.heading_degrees.value_or(0), now.pitch_degrees};
            return WalkInput{};
        };
        const Result<double> arrived = move_player(path.at(0).eye.ground());
        place_camera(0, 0);
        return arrived.and_then([&](double) { return cut(); }).and_then([&] {
            return animate(path.seconds(), place_camera);
        });
    }

    Result<> act(const WalkStep& step) {
        const bool lands = game_.free_camera.has_value(), turns = step.heading_degrees || step.pitch_degrees;
        if (const Result<double> landed = lands ? move_player(game_.camera().eye.ground()) : 0; !landed)
            return fail(landed);
        aim(step.heading_degrees, step.pitch_degrees);
        if (const Result<> ready = lands || turns ? cut() : Result<>{}; !ready) return ready;
        return animate(step.seconds, [&](double /*time_s*/, double elapsed_s) {
            game_.look.heading_degrees += step.turn_degrees * elapsed_s / step.seconds;
            WalkInput input = input_toward(game_.look, step.forward, step.right, 0, false);
            input.run = step.run;
            input.jump = step.jump;
            return input;
        });
    }

    Result<> act(const TeleportStep& step) {
        return move_player(step.place).and_then([&](double) {
            if (step.eye_m) game_.free_camera = Viewer{{step.place.x_m, *step.eye_m, step.place.z_m}};
            aim(step.heading_degrees, step.pitch_degrees);
            return cut();
        });
    }

    Result<> act(const WaitStep& step) {
        if (!step.seconds) return game_.wait_for_view(step_->timeout_s);
        return animate(*step.seconds, [](double, double) { return WalkInput{}; });
    }

    Result<> act(const SetStep& step) {
        if (step.quality) game_.set_quality(*step.quality);
        game_.apply_settings(step.settings);
        if (step.overlays) overlays_.set(*step.overlays);
        if (step.link) game_.venue().link->set_conditions(*step.link);
        overlays_.apply(game_);
        needs_settling_ = true;
        return {};
    }

    Result<> act(const EditStep& step) {
        // The server must have walked the player this far on the old ground, as we did.
        Result<> done = wait([&] { return !session_.player().unacknowledged(); }, "the server to catch up");
        if (!done) return done;
        session_.submit(step.command);
        done = wait([&] { return session_.commands_waiting() == 0; }, "the server to make the edit");
        for (const Result<Outcome>& outcome : session_.take_outcomes())
            done = first_failure({done, outcome.map([](const Outcome&) {})});
        needs_settling_ = true;
        // Two ticks bring the player's eye onto the new ground.
        return done.and_then([&] { return game_.update(2 * tick_s); }).map([](int) {});
    }

    Result<> act(const ScreenshotStep& step) {
        const Result<Image> picture = draw_complete_view(game_, overlays_, step_->timeout_s);
        if (!picture) return fail(picture);
        game_.window().present();
        inspection_.check_still(frame_s_);
        const Result<> judged = judge_screenshot(step, *picture, outputs_.golden, outputs_.folder, report_);
        report_.checks.back().line = step_->line;
        report_.shots.back().place = game_.camera().eye.ground();
        route_.add(game_.camera().eye.ground());
        return judged;
    }

    Result<> act(const AssertStep& step) {
        const double value = measure(game_).at(step.metric);
        const bool holds = value >= step.least.value_or(value) && value <= step.greatest.value_or(value);
        const std::string bounds = (step.least ? fmt::format(" at least {}", *step.least) : "") +
                                   (step.least && step.greatest ? " and" : "") +
                                   (step.greatest ? fmt::format(" at most {}", *step.greatest) : "");
        report_.checks.push_back(
            {"assert", step.metric, step_->line, holds ? Verdict::passed : Verdict::failed,
             fmt::format("is {}, and must be{}", std::isnan(value) ? "not known yet" : fmt::format("{:.7g}", value),
                         bounds)});
        return {};
    }

    Result<> wait(const std::function<bool()>& done, std::string_view what, WalkInput input = {}) {
        return game_.wait_until(done, step_->timeout_s, what, input);
    }

    void aim(std::optional<double> heading_degrees, std::optional<double> pitch_degrees) {
        game_.look = {heading_degrees.value_or(game_.look.heading_degrees),
                      pitch_degrees.value_or(game_.look.pitch_degrees)};
    }

    // Stands the player there, and gives the height of the ground.
    Result<double> move_player(GroundPos place) {
        if (!session_.welcome().may_fly) return fail("this server lets only editors fly and teleport");
        game_.free_camera.reset();
        session_.teleport({place});
        return wait([&] { return session_.player().has_begun(); }, "the teleport").map([&] {
            return session_.player().state().feet.y_m;
        });
    }

    // The picture jumps here, on purpose.
    Result<> cut() {
        route_.lift_pen();
        route_.add(game_.camera().eye.ground());
        needs_settling_ = true;
        return is_picture_ ? game_.wait_for_view(step_->timeout_s) : Result<>{};
    }

    Result<> animate(double seconds, const Motion& motion) {
        double time_s = 0, last_s = now_s(), held_s = 0;
        for (int frame = 1; time_s < seconds; ++frame) {
            const double start_s = now_s(), real_s = start_s - std::exchange(last_s, start_s);
            // In real time, the clock stops while the player is held, so that a walk still covers its distance.
            const bool is_held = !is_picture_ && !game_.free_camera && session_.state() != SessionState::playing;
            held_s = is_held ? held_s + real_s : 0;
            if (held_s > step_->timeout_s)
                return fail("timed out after {:.4g} s with the player unable to move", step_->timeout_s);
            const double next_s = std::min(seconds, is_picture_ ? frame * frame_s_ : time_s + (is_held ? 0 : real_s));
            const double elapsed_s = next_s - std::exchange(time_s, next_s);
            if (const Result<> done =
                    advance(elapsed_s, motion(time_s, elapsed_s)).and_then([&] { return draw(elapsed_s, start_s); });
                !done)
                return done;
        }
        if (game_.free_camera) game_.free_camera->velocity = {};
        return {};
    }

    Result<> advance(double elapsed_s, WalkInput input) {
        std::optional<Viewer>& camera = game_.free_camera;
        const Prediction& player = session_.player();
        if (camera && player.has_begun() && distance_m(camera->eye.ground(), player.state().feet.ground()) > tether_m)
            session_.teleport({camera->eye.ground()});
        if (is_picture_ && !camera) {
            // Every tick must run, so first wait for its ground, and for the server to keep up.
            const auto has_room = [&] {
                return player.unacknowledged().value_or(Inputs{}).inputs.size() < max_unacknowledged_inputs / 2;
            };
            if (const Result<> ready =
                    wait([&] { return session_.is_view_complete() && has_room(); }, "the land ahead", input);
                !ready)
                return ready;
        }
        const Result<int> ticks = game_.update(elapsed_s, input);
        if (!ticks) return fail(ticks);
        if (*ticks > 0 && !camera) inspection_.check_walker();
        if (const Result<> ready = is_picture_ ? game_.wait_for_view(step_->timeout_s, input) : Result<>{}; !ready)
            return ready;
        // A curve between two points can dip into a hill.
        const std::optional<Ground> ground =
            camera ? session_.tiles().best_ground_at(camera->eye.ground()) : std::nullopt;
        if (ground) camera->eye.y_m = std::max(camera->eye.y_m, ground->height_m + least_clearance_m);
        return {};
    }

    Result<> draw(double elapsed_s, double frame_start_s) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return fail("interrupted");
        }
        const double start_s = is_picture_ ? now_s() : frame_start_s;
        overlays_.apply(game_);
        Frame frame = game_.frame(elapsed_s);
        frame.settle = std::exchange(needs_settling_, false) && is_picture_;
        // Each frame here stands for several of play, and gets their share of baking.
        RenderSettings settings = game_.settings.render;
        if (is_picture_) settings.pages_per_frame *= std::max(1, int(std::lround(frame_s_ / tick_s)));
        const FrameStats stats = game_.draw(frame, settings);
        if (frame.settle) inspection_.expect_a_cut();
        glFinish();
        const double drawn_s = now_s();
        if (is_picture_) inspection_.capture(frame);
        game_.gui().draw([&] { overlays_.show(game_, elapsed_s); });
        glFinish();
        game_.frames.add(1e3 * ((is_picture_ ? drawn_s : now_s()) - start_s), stats);
        const Result<> filmed = outputs_.film != nullptr ? outputs_.film->add(game_.picture()) : Result<>{};
        game_.window().present();
        if (is_picture_) inspection_.check_frame(frame);
        route_.add(frame.camera.eye.ground());
        return filmed;
    }

    Game& game_;
    Session& session_;
    Overlays& overlays_;
    const PerformanceOutputs& outputs_;
    Report& report_;
    Inspection inspection_;
    RouteRecorder route_;
    bool is_picture_;
    double frame_s_;
    const Step* step_ = nullptr;
    bool needs_settling_ = true;
};

}  // namespace

void perform(const Script& script, Game& game, Overlays& overlays, const PerformanceOutputs& outputs, Report& report) {
    Performer performer(script, game, overlays, outputs, report);
    Check run{"script", "steps", 0, Verdict::passed, fmt::format("all {} ran", script.steps.size())};
    for (const auto stage : {&Performer::check, &Performer::run}) {
        for (auto step = script.steps.begin(); step != script.steps.end() && run.verdict == Verdict::passed; ++step) {
            const Result<> done = (performer.*stage)(*step);
            if (!done) run = {"script", "steps", step->line, Verdict::failed, done.error().message};
        }
    }
    report.checks.push_back(std::move(run));
    performer.finish();
}

}  // namespace fellwalk
