#include "client/app/travel.hpp"

#include "server/store/editors.hpp"

namespace fellwalk {
namespace {

std::filesystem::path tool_file() {
    return program_folder() / "fellwalk-world";
}

Result<> generate(const std::filesystem::path& file, const GeneratorChoice& choice) {
    std::error_code ignored;  // If the folder cannot be made, making the file says why.
    std::filesystem::create_directories(file.parent_path(), ignored);
    return local_user().and_then([&](const Editor& owner) { return create_generated_world(file, choice, owner); });
}

}  // namespace

Travel::Travel(Trip trip, GameOptions options) : trip_(std::move(trip)), options_(std::move(options)) {
    VenueOptions& venue = options_.venue;
    venue.server = trip_.server;
    venue.host = trip_.host;
    venue.password = trip_.password;
    venue.world = trip_.imports.empty() ? trip_.world : importer_.emplace(tool_file(), trip_.imports).world();
    if (!importer_) open_venue();
}

void Travel::open_venue() {
    opening_.start([venue = options_.venue, generator = trip_.generator] {
        return (generator ? generate(venue.world, *generator) : Result<>{}).and_then([&] {
            return Venue::open(venue);
        });
    });
}

Result<std::unique_ptr<Game>> Travel::poll() {
    if (importer_) {
        const Result<bool> is_done = importer_->poll();
        if (!is_done) return fail(is_done);
        if (!*is_done) return nullptr;
        fmt::print(stderr, "{}", importer_->report());
        importer_.reset();
        open_venue();
    }
    if (std::optional<Result<Venue>> venue = opening_.take()) {
        if (!*venue) return fail(*venue);
        game_ = std::make_unique<Game>(std::move(**venue), options_);
    }
    if (!game_) return nullptr;
    if (const Result<int> updated = game_->session().update(0, {}); !updated) return fail(updated);
    return game_->session().has_joined() ? std::move(game_) : nullptr;
}

TripStatus Travel::status() const {
    if (importer_) return {fmt::format("Importing {}…", trip_.imports[0].filename().string()), importer_->progress()};
    if (trip_.server) return {fmt::format("Joining {}…", trip_.server->text())};
    const std::filesystem::path& world = options_.venue.world;
    return {fmt::format("{} {}…", trip_.generator ? "Making" : "Opening",
                        world.empty() ? "default" : world.stem().string())};
}

Result<std::filesystem::path> import_now(const std::filesystem::path& file) {
    Importer importer(tool_file(), {file});
    Result<bool> is_done = false;
    for (double shown = 0; is_done == false; is_done = importer.poll()) {
        if (std::exchange(shown, importer.progress()) != importer.progress())
            fmt::print(stderr, "Importing: {:.0f}%\n", 100 * shown);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (!is_done) return fail(is_done);
    fmt::print("{}", importer.report());
    return importer.world();
}

}  // namespace fellwalk
