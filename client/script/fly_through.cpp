#include "client/script/fly_through.hpp"

#include <random>

#include "client/script/performer.hpp"
#include "server/editing.hpp"
#include "server/store/editors.hpp"
#include "world/base/clock.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

// A private folder that lasts as long as the run.
class Scratch {
public:
    Scratch()
        : folder_(fs::temp_directory_path() /
                  fmt::format("fellwalk-{:x}{:x}", std::random_device{}(), std::random_device{}())) {
        fs::create_directory(folder_);
        fs::permissions(folder_, fs::perms::owner_all);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    const fs::path& folder() const { return folder_; }

private:
    fs::path folder_;
};

// A copy that this user may edit, at the revision that the script names.
Result<> copy_world(const fs::path& original, const fs::path& copy, const Editor& user,
                    std::optional<int64_t> revision) {
    const Result<> copied = WorldFile::open(original).and_then(
        [&](const std::unique_ptr<WorldFile>& world) { return world->copy_to(copy); });
    if (!copied) return copied;
    return WorldFile::open(copy).and_then([&](const std::unique_ptr<WorldFile>& world) {
        return execute(*world, user.key, Access::file, AddEditor{user})
            .and_then([&](const Outcome& added) {
                return execute(*world, user.key, Access::file, Revert{revision.value_or(added.revision)});
            })
            .map([](const Outcome&) {});
    });
}

// A script never changes a local world: one that edits gets a copy.
Result<> prepare_world(const Script& script, const fs::path& scratch, VenueOptions& venue) {
    const bool uses_own_world = !venue.server && venue.world.empty();
    if (uses_own_world) std::tie(venue.server, venue.world) = std::pair(script.world.server, script.world.file);
    const bool edits = script.has_step<EditStep>([](const EditStep&) { return true; });
    if (venue.server || (!venue.world.empty() && !edits && !script.world.revision)) return {};
    const fs::path original = std::exchange(venue.world, scratch / "scratch.fell");
    return local_user().and_then([&](const Editor& user) {
        return original.empty() ? create_generated_world(venue.world, {.seed = uint64_t(script.world.seed)}, user)
                                : copy_world(original, venue.world, user, script.world.revision);
    });
}

void configure(GameOptions& game, const Script& script, const FlyThroughOptions& options, const fs::path& scratch) {
    game.window.size = options.size.value_or(script.size.value_or(Size{}));
    game.window.vsync = false;
    game.window.debug = true;
    game.quality = game.quality.value_or(script.quality);
    // Each run starts with an empty cache, so that runs compare.
    if (!game.cache.file.empty()) game.cache.file = scratch / "cache.sqlite";
    if (!game.venue.link) game.venue.link = script.link;
    if (!game.venue.link && script.has_step<SetStep>([](const SetStep& step) { return step.link.has_value(); }))
        game.venue.link.emplace();
}

Result<Report> play_script(const Script& script, const FlyThroughOptions& options, GameOptions game_options,
                           Film* film) {
    const double start_s = now_s();
    const Scratch scratch;
    configure(game_options, script, options, scratch.folder());
    const Result<std::unique_ptr<Game>> started =
        prepare_world(script, scratch.folder(), game_options.venue).and_then([&] { return Game::start(game_options); });
    if (!started) return fail(started);
    Game& game = **started;
    Overlays overlays;
    overlays.set(options.overlays);

    Report report{script.name, script.file.string(), script.mode == ScriptMode::picture ? "picture" : "timing",
                  game.window().gl_renderer()};
    const fs::path golden =
        options.golden.empty() ? fs::path(script.file).replace_extension(".golden") : options.golden;
    perform(script, game, overlays, {options.out, {golden, options.update_golden}, film}, report);

    if (game_options.venue.server && script.world.revision &&
        game.session().welcome().world.revision != *script.world.revision) {
        report.checks.push_back({"script", "revision", 0, Verdict::failed,
                                 fmt::format("the script was made at revision {}, and the server is at {}",
                                             *script.world.revision, game.session().welcome().world.revision)});
    }
    const int gl_errors = game.window().gl_error_count();
    report.checks.push_back({"script", "opengl", 0, gl_errors == 0 ? Verdict::passed : Verdict::failed,
                             fmt::format("the driver reported {} errors", gl_errors)});
    report.metrics = measure(game);
    report.frame_ms.assign(game.frames.times_ms().begin(), game.frames.times_ms().end());
    report.seconds = now_s() - start_s;
    return report;
}

Result<> conclude(const Report& report, const fs::path& out) {
    for (const Check& check : report.checks) {
        if (check.verdict != Verdict::failed) continue;
        const std::string place = check.line > 0 ? fmt::format("{}:{}", report.script, check.line) : report.script;
        fmt::print("{}\n", printable(fmt::format("{}: {} {}: {}", place, check.kind, check.name, check.detail)));
    }
    const int failed = report.count(Verdict::failed);
    fmt::print("{} checks passed, {} failed and {} were skipped in {:.0f} s. See {}\n", report.count(Verdict::passed),
               failed, report.count(Verdict::skipped), report.seconds, (out / "report.html").string());
    return failed == 0 ? Result<>{} : fail("{} failed", report.script);
}

}  // namespace

Result<> run_fly_through(const FlyThroughOptions& options, GameOptions game) {
    const Result<Script> script = read_script(options.script);
    if (!script) return fail(script);
    const Result<Baseline> baseline = options.baseline.empty() ? Baseline{} : Baseline::read(options.baseline);
    if (!baseline) return fail(baseline);
    if (options.video && script->mode != ScriptMode::picture)
        return fail("--video needs a script in picture mode, since filming would spoil the timing");
    std::error_code ignored;
    if (!options.golden.empty() && !options.update_golden && !fs::is_directory(options.golden, ignored)) {
        return fail("{}: there is no such folder of golden images; --update-golden makes it", options.golden.string());
    }
    std::optional<Film> film;
    const Result<> can_film =
        options.video ? Film::start(options.out).map([&](Film made) { film = std::move(made); }) : Result<>{};
    // An earlier run's verdict must not outlive a run that dies. This also proves that the folder can be written.
    if (const Result<> ready = can_film.and_then([&] { return write_file(options.out / "junit.xml", ""); }); !ready)
        return ready;

    Result<Report> report = play_script(*script, options, std::move(game), film ? &*film : nullptr);
    if (!report) return fail(report);
    if (!options.baseline.empty()) compare_with_baseline(*report, *baseline);
    return first_failure({write_report(*report, options.out),
                          options.stats.empty() ? Result<>{} : write_file(options.stats, to_json(report->metrics)),
                          film ? film->finish(script->frames_per_second) : Result<>{}, conclude(*report, options.out)});
}

}  // namespace fellwalk
