#include "tools/world/world_access.hpp"

#include <tbb/concurrent_queue.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "client/session/connection.hpp"
#include "server/editing.hpp"
#include "server/store/outdoors_table.hpp"

namespace fellwalk {
namespace {

class FileAccess final : public WorldAccess {
public:
    FileAccess(std::string name, std::unique_ptr<WorldFile> file)
        : name_(std::move(name)), file_(std::move(file)), outdoors_(file_->outdoors()) {}

    const WorldInfo& info() const override { return file_->info(); }
    const Outdoors& outdoors() const override { return outdoors_; }

    Result<> read_tiles(std::span<const TileKey> keys, const TileVisitor& visit) override {
        constexpr size_t batch_size = 64;
        for (; !keys.empty(); keys = keys.subspan(std::min(batch_size, keys.size()))) {
            std::vector<Result<TilePtr>> batch(std::min(batch_size, keys.size()));
            tbb::parallel_for(size_t{0}, batch.size(),
                              [&](size_t index) { batch[index] = read_on_this_thread(keys[index]); });
            for (const Result<TilePtr>& tile : batch) {
                if (const Result<> visited = tile.and_then([&](const TilePtr& read) { return visit(*read); }); !visited)
                    return visited;
            }
        }
        return {};
    }

    Result<Outcome> execute(const Command& command) override {
        Result<Outcome> outcome = Identity::of_user().and_then(
            [&](const Identity& user) { return fellwalk::execute(*file_, user.public_key(), Access::file, command); });
        if (!outcome) return outcome;
        return read_outdoors(file_->database()).map([&](Outdoors latest) {
            outdoors_ = std::move(latest);
            return std::move(*outcome);
        });
    }

private:
    Result<TilePtr> read_on_this_thread(TileKey key) {
        Result<std::unique_ptr<WorldFile>>& reader = readers_.local();
        if (reader && !*reader) reader = WorldFile::open(name_);
        if (!reader) return fail(reader);
        Result<TilePtr> tile = (*reader)->read(key);
        const Result<> status =
            (*reader)->database().take_status().and_then([&] { return tile.map([](const TilePtr&) {}); });
        return status ? tile : status.error().within(name_);
    }

    std::string name_;
    std::unique_ptr<WorldFile> file_;
    Outdoors outdoors_;
    tbb::enumerable_thread_specific<Result<std::unique_ptr<WorldFile>>> readers_;
};

class ServerAccess final : public WorldAccess {
public:
    ServerAccess(ConnectionOptions options, const Hello& hello)
        : connection_(std::move(options), hello, [this](ConnectionEvent event) { events_.push(std::move(event)); }) {}

    Result<> join() {
        return next<Joined>()
            .and_then([&](Joined joined) {
                joined_ = std::move(joined);
                return next<OutdoorsNews>();
            })
            .map([](const OutdoorsNews&) {});
    }

    const WorldInfo& info() const override { return joined_.welcome.world; }
    const Outdoors& outdoors() const override { return outdoors_; }

    Result<> read_tiles(std::span<const TileKey> keys, const TileVisitor& visit) override {
        size_t asked = 0;
        for (size_t answered = 0; answered < keys.size(); ++answered) {
            for (; asked < std::min(keys.size(), answered + max_queued_requests / 2); ++asked) {
                connection_.send(joined_.epoch, TileRequests{{{keys[asked]}}});
            }
            const Result<TileReply> reply = next<TileReply>();
            if (!reply) return fail(reply);
            const auto* packed = std::get_if<PackedTile>(&reply->answer);
            if (packed == nullptr || reply->key != keys[answered]) {
                return fail("the server refused tile {}: only editors may read land far from where they stand",
                            keys[answered].name());
            }
            if (const Result<> visited = unpack_tile(reply->key, *packed).and_then(visit); !visited) return visited;
        }
        return {};
    }

    Result<Outcome> execute(const Command& command) override {
        const CommandRequest request{command};
        const size_t bytes = encode(request).size();
        // A server hangs up on a long message from anyone else. This short one gets the reason.
        if (!joined_.welcome.may_edit && bytes > max_datagram_message_bytes) {
            if (Result<Outcome> allowed = execute(ListEditors{}); !allowed) return allowed;
        }
        if (bytes == 0 || bytes > max_command_bytes)
            return fail("the command is too large to send: the limit is {} MB", max_command_bytes >> 20);
        connection_.send(joined_.epoch, request);
        return next<CommandReply>().and_then([](CommandReply reply) -> Result<Outcome> {
            if (const auto* failure = std::get_if<Failure>(&reply.answer)) return fail("{}", failure->reason);
            return std::get<Outcome>(std::move(reply.answer));
        });
    }

private:
    template <class Kind>
    Result<Kind> next() {
        for (ConnectionEvent event; !ending_;) {
            events_.pop(event);
            if (const auto* news = std::get_if<OutdoorsNews>(&event)) outdoors_ = news->outdoors;
            if (auto* wanted = std::get_if<Kind>(&event)) return std::move(*wanted);
            if (auto* error = std::get_if<Error>(&event)) ending_ = *error;
        }
        return tl::unexpected(*ending_);
    }

    tbb::concurrent_bounded_queue<ConnectionEvent> events_;
    Joined joined_{};
    Outdoors outdoors_;
    std::optional<Error> ending_;
    Connection connection_;
};

Result<std::unique_ptr<WorldAccess>> open_server(const std::string& url, std::optional<GroundPos> near) {
    const Result<Address> address = Address::parse(url);
    if (!address) return fail(address);
    const Result<Identity> user = Identity::of_user();
    if (!user) return fail(user);
    auto server =
        std::make_unique<ServerAccess>(ConnectionOptions{.server = *address, .identity = *user, .reconnects = false},
                                       Hello{false, near ? std::optional(Destination{*near}) : std::nullopt});
    if (const Result<> joined = server->join(); !joined) return fail(joined);
    return server;
}

}  // namespace

Result<std::unique_ptr<WorldAccess>> open_world(const std::string& name, std::optional<GroundPos> near) {
    if (name.starts_with(url_scheme)) return open_server(name, near);
    std::error_code ignored;
    if (name.find(':') != std::string::npos && Address::parse(name) && !std::filesystem::exists(name, ignored)) {
        return fail("{0}: No such file; for a server, write {1}{0}", name, url_scheme);
    }
    return WorldFile::open(name).map([&](std::unique_ptr<WorldFile> file) -> std::unique_ptr<WorldAccess> {
        return std::make_unique<FileAccess>(name, std::move(file));
    });
}

std::vector<TileKey> tiles_over(const WorldShape& shape, const Area& area, int level) {
    std::vector<TileKey> keys;
    for_each_sample(shape.tiles_over(area, level), [&](int x, int z) { keys.push_back({level, x, z}); });
    return keys;
}

std::vector<TileKey> pyramid_over(const WorldShape& shape, const Area& area, int finest_level) {
    std::vector<TileKey> keys;
    for (int level = shape.top_level(); level >= finest_level; --level)
        std::ranges::copy(tiles_over(shape, area, level), std::back_inserter(keys));
    return keys;
}

Result<Area> area_or_default(const WorldInfo& world, const std::optional<Area>& area, double reach_m) {
    const Area extent = world.shape.extent();
    const Area inside =
        area.value_or(world.shape.size ? extent : Area::around(world.spawn.place, reach_m)).overlap(extent);
    if (!inside.empty()) return inside;
    return fail("the area is outside the world, which runs from {}", describe(extent));
}

Result<> check_level(const WorldShape& shape, int level) {
    return check_range("the level", level, 0, shape.top_level(), "");
}

}  // namespace fellwalk
