#include "server/editing.hpp"

#include <tbb/parallel_for.h>

#include "server/store/editors.hpp"
#include "server/store/history.hpp"
#include "server/store/outdoors_table.hpp"
#include "server/store/players_table.hpp"
#include "world/base/clock.hpp"
#include "world/edit/brushes.hpp"
#include "world/outdoors/outdoors_format.hpp"

namespace fellwalk {
namespace {

template <class... Kinds>
bool is_one_of(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

// One command, inside its transaction.
class Execution {
public:
    Execution(WorldFile& world, const Outdoors& outdoors, std::string author, Outcome& outcome)
        : world_(world),
          database_(world.database()),
          outdoors_(outdoors),
          author_(std::move(author)),
          outcome_(outcome),
          latest_(latest_revision(database_)),
          trail_(trail_at(database_, latest_)) {
        outcome_.revision = latest_;
    }

    Result<> operator()(const ApplyEdits& command) {
        const std::vector<Edit>& edits = command.edits;
        Canvas canvas(
            world_.info().shape, [&](TileKey key) { return world_.read(key); }, outdoors_);
        for (size_t index = 0; index < edits.size(); ++index) {
            const Result<> applied = apply_edit(canvas, edits[index]);
            if (!applied)
                return edits.size() == 1 ? applied : applied.error().within(fmt::format("edit {}", index + 1));
        }
        outcome_.samples_clamped = canvas.samples_clamped();
        const bool continues = command.stroke != 0 && command.stroke == trail_.stroke;
        const Trail trail{continues ? trail_.undo_first : latest_ + 1, latest_ + 1, 0, command.stroke};
        return std::move(canvas).finish().map([&](const std::vector<ChangedTile>& changed) {
            if (!changed.empty()) commit(changed, describe(edits), trail);
        });
    }

    Result<> operator()(const ChangeOutdoors& command) {
        outcome_.was_outdated = command.based_on != outdoors_;
        if (outcome_.was_outdated) return {};
        Outdoors after = command.outdoors;
        after.hour_set_ms = outdoors_.hour_set_ms;
        if (!command.sets_hour) after.hour = outdoors_.hour;
        const bool has_stood_still = outdoors_.day_minutes == 0 && after.hour == outdoors_.hour;
        if (after.day_minutes != outdoors_.day_minutes || (command.sets_hour && !has_stood_still)) {
            after.hour_set_ms = unix_time_ms();
            if (!command.sets_hour) after.hour = outdoors_.hour_at(after.hour_set_ms);
        }
        if (after == outdoors_) return {};
        return check_outdoors(after)
            .and_then([&] { return add_assets(database_, outdoors_, after, command.files); })
            .map([&] {
                change_outdoors(after);
                commit({}, describe_change(outdoors_, after), {latest_ + 1, latest_ + 1});
            });
    }

    Result<> operator()(const Undo& /*command*/) {
        if (trail_.undo_last == 0) return fail("there is nothing to undo");
        const Trail before = trail_at(database_, trail_.undo_first - 1);
        const std::string summary = trail_.undo_first == trail_.undo_last
                                        ? fmt::format("undo {}", trail_.undo_last)
                                        : fmt::format("undo {} to {}", trail_.undo_first, trail_.undo_last);
        return reverse(trail_.undo_first, trail_.undo_last, summary,
                       {before.undo_first, before.undo_last, latest_ + 1});
    }

    Result<> operator()(const Redo& /*command*/) {
        if (trail_.redo == 0) return fail("there is nothing to redo");
        const Trail before = trail_at(database_, trail_.redo - 1);
        return reverse(trail_.redo, trail_.redo, fmt::format("redo {}", before.undo_last),
                       {before.undo_first, before.undo_last, before.redo});
    }

    Result<> operator()(const Revert& command) {
        if (command.revision < 0 || command.revision > latest_) {
            return fail("there is no revision {}; the world has 0 to {}", command.revision, latest_);
        }
        if (command.revision == latest_) return {};
        return reverse(command.revision + 1, latest_, fmt::format("revert to {}", command.revision),
                       {latest_ + 1, latest_ + 1});
    }

    Result<> operator()(const ReadLog& command) {
        outcome_.log = read_log(database_, command.before);
        return {};
    }

    Result<> operator()(const ListEditors& /*command*/) {
        outcome_.editors = list_editors(database_);
        return {};
    }

    Result<> operator()(const AddEditor& command) { return add_editor(database_, command.editor); }
    Result<> operator()(const RemoveEditor& command) { return remove_editor(database_, command.key); }

    Result<> operator()(const SetRules& command) {
        return amended(read_rules(database_), command).map([&](const HouseRules& rules) {
            write_rules(database_, outcome_.rules = rules);
        });
    }

    Result<> operator()(const ListPlayers& /*command*/) {
        outcome_.players = list_players(database_);
        return {};
    }

    Result<> operator()(const Kick& command) { return name(expel(database_, command)); }
    Result<> operator()(const Unban& command) { return name(unban(database_, command)); }

private:
    Result<> name(const Result<KnownPlayer>& player) {
        return player.map([&](const KnownPlayer& known) { outcome_.players = {known}; });
    }

    void change_outdoors(const Outdoors& outdoors) {
        if (outdoors == outdoors_) return;
        write_outdoors(database_, latest_ + 1, outdoors);
        outcome_.outdoors_changed = true;
    }

    // Runs the patches of these revisions backward, as a new revision.
    Result<> reverse(int64_t first, int64_t last, const std::string& summary, const Trail& trail) {
        std::map<TileKey, ChangedTile> tiles;
        for (int64_t revision = last; revision >= first; --revision) {
            const Result<std::vector<TilePatch>> patches = read_patches(database_, revision);
            if (!patches) return fail(patches);
            for (const TilePatch& patch : *patches) {
                if (!tiles.contains(patch.key)) {
                    const Result<TilePtr> current = world_.read(patch.key);
                    if (!current) return fail(current);
                    tiles[patch.key] = {*current, **current};
                }
                Result<Tile> earlier = apply_patch(tiles[patch.key].after, patch, Direction::backward);
                if (!earlier) return earlier.error().within(fmt::format("revision {}", revision));
                tiles[patch.key].after = std::move(*earlier);
            }
        }
        std::vector<ChangedTile> changed;
        for (auto& [key, tile] : tiles) {
            if (tile.after != *tile.before) changed.push_back(std::move(tile));
        }
        return read_outdoors(database_, first - 1).map([&](const Outdoors& earlier) {
            change_outdoors(earlier);
            commit(changed, summary, trail);
        });
    }

    void commit(const std::vector<ChangedTile>& changed, const std::string& summary, const Trail& trail) {
        std::vector<TilePatch> patches(changed.size());
        std::vector<PackedTile> packed(changed.size());
        tbb::parallel_for(tbb::blocked_range<size_t>(0, changed.size(), tiles_worth_a_thread), [&](const auto& range) {
            for (size_t index = range.begin(); index != range.end(); ++index) {
                patches[index] = make_patch(*changed[index].before, changed[index].after);
                packed[index] = pack_tile(changed[index].after, patches[index].after.hash);
            }
        });
        for (size_t index = 0; index < changed.size(); ++index) world_.keep(changed[index].after, packed[index]);
        outcome_.revision = latest_ + 1;
        outcome_.tiles_changed = int64_t(changed.size());
        add_revision(database_, {outcome_.revision, unix_time_ms(), author_, summary}, trail, patches);
    }

    // A brush stroke stays on one thread, and leaves the other cores to the players.
    static constexpr size_t tiles_worth_a_thread = 40;

    WorldFile& world_;
    Database& database_;
    const Outdoors& outdoors_;
    std::string author_;
    Outcome& outcome_;
    int64_t latest_;
    Trail trail_;
};

}  // namespace

Result<Outcome> execute(WorldFile& world, const PublicKey& user, Access access, const Command& command) {
    const bool changes_land = is_one_of<ApplyEdits, Undo, Redo, Revert, ChangeOutdoors>(command);
    Outcome outcome;
    const auto work = [&]() -> Result<> {
        const std::optional<Editor> editor = find_editor(world.database(), user);
        if (!editor && (changes_land || access == Access::network)) {
            return fail(
                "you are not an editor of this world; an editor, or whoever has its file, can run: "
                "fellwalk-world editors WORLD add {}",
                user.text());
        }
        const bool is_named = editor && !editor->name.empty();
        const Result<Outdoors> outdoors = read_outdoors(world.database());
        if (!outdoors) return fail(outdoors);
        return std::visit(Execution(world, *outdoors, is_named ? editor->name : user.text().substr(0, 8), outcome),
                          command);
    };
    // Checking first on a read means that a stranger never takes the write lock.
    Database& database = world.database();
    const bool only_reads = is_one_of<ReadLog, ListEditors, ListPlayers>(command) ||
                            (access == Access::network && !find_editor(database, user));
    const Result<> done = only_reads ? database.read(work) : database.write(Durability::durable, work);
    return done.map([&] { return std::move(outcome); });
}

}  // namespace fellwalk
