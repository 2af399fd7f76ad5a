// fellwalk-world: its command line, and nothing else.
#include "server/edit_syntax.hpp"
#include "server/options.hpp"
#include "server/program.hpp"
#include "server/store/editors.hpp"
#include "server/store/world_file.hpp"
#include "tools/world/import.hpp"
#include "tools/world/pictures.hpp"
#include "tools/world/pregenerate.hpp"
#include "tools/world/reports.hpp"
#include "tools/world/tile_folder.hpp"

namespace fellwalk {
namespace {

class Tool {
public:
    void declare(CLI::App& app) {
        app.require_subcommand(0, 1);  // With 1, a misspelt command would not be named.
        declare_making(app);
        declare_reading(app);
        declare_tiles(*app.add_subcommand("tiles", "Exchange tile images with an image editor")->require_subcommand(1));
        declare_editing(app);
        declare_editors(app);
    }

    Result<> run() const { return chosen_(); }

private:
    using Action = std::function<Result<>()>;
    using WorldAction = std::function<Result<>(WorldAccess&)>;

    CLI::App& add(CLI::App& parent, const char* name, const char* purpose, Action action) {
        // The innermost subcommand's callback runs first.
        return *parent.add_subcommand(name, purpose)->callback([this, action = std::move(action)] {
            chosen_ = chosen_ ? chosen_ : action;
        });
    }

    Action on_world(WorldAction action) {
        return [this, action = std::move(action)] {
            return open_world(world_, area_ ? area_->centre() : place_).and_then([&](const auto& world) {
                return action(*world);
            });
        };
    }

    CLI::App& add_on_world(CLI::App& parent, const char* name, const char* purpose, WorldAction action) {
        CLI::App& command = add(parent, name, purpose, on_world(std::move(action)));
        command.add_option("WORLD", world_, "A .fell file, or fell://HOST:PORT")->required();
        return command;
    }

    void add_area(CLI::App& command) {
        add_parsed_option(command, "--area", area_, parse_area,
                          "In metres from its north-west corner (default: all of a finite world, or around the start)")
            ->type_name("X,Z,WIDTH,DEPTH");
    }

    void add_level(CLI::App& command, const char* help) {
        command.add_option("--level", level_, help)->type_name("N")->capture_default_str();
    }

    static Result<> change(WorldAccess& world, const Command& command) {
        return world.execute(command).map([&](const Outcome& outcome) { print_outcome(outcome, world.info().shape); });
    }

    void declare_making(CLI::App& app) {
        CLI::App& create = add(app, "create", "Make a generated world", [this] {
            if (!seeding_.empty())
                std::tie(generator_.seeding_low_m, generator_.seeding_high_m) = std::pair(seeding_[0], seeding_[1]);
            if (seeding_.empty()) generator_.seed_valleys_for_height();
            return local_user()
                .and_then([&](const Editor& owner) { return create_generated_world(world_, generator_, owner); })
                .map([&] { fmt::print("Created {}\n", world_); });
        });
        create.add_option("WORLD", world_, "The .fell file to make")->required();
        create.add_option("--generator", "The kind of land")
            ->check(CLI::IsMember({DiamondSquareSettings::name}, CLI::ignore_case));
        create.add_option("--seed", generator_.seed, "Chooses the land")->type_name("N")->capture_default_str();
        create.add_option("--max-height", generator_.max_height_m, "No peak is higher")
            ->type_name("M")
            ->capture_default_str();
        create.add_option("--spacing", generator_.spacing_m, "Between samples")->type_name("M")->capture_default_str();
        create.add_option("--size", generator_.size_m, "The side of a finite world (default: endless)")->type_name("M");
        add_parsed_option(
            create, "--seeding-range", seeding_,
            [](const std::string& text) { return parse_numbers(text, "LOW,HIGH"); },
            "The heights that seed the valley floors (default: 1% to 11% of the maximum)")
            ->type_name("LOW,HIGH");

        CLI::App& import =
            add(app, "import", "Make a world from GeoTIFF or SRTM files", [this] { return import_world(import_); });
        import.add_option("WORLD", import_.world, "The .fell file to make")->required();
        import.add_option("FILE", import_.files, "One elevation file, or several that adjoin")->required();
        import
            .add_option("--spacing", import_.spacing_m,
                        "Between the world's samples (default: the source's finer spacing)")
            ->type_name("M");
        import
            .add_option("--source-spacing", import_.source_spacing_m, "Between the file's samples, if it does not say")
            ->type_name("M");

        CLI::App& fill = add(app, "pregenerate", "Generate an area ahead of time",
                             [this] { return pregenerate(world_, area_, level_); });
        fill.add_option("WORLD", world_, "A .fell file")->required();
        add_area(fill);
        add_level(fill, "The finest level to generate");
    }

    void declare_reading(CLI::App& app) {
        add_on_world(app, "info", "Describe a world", [this](WorldAccess& world) {
            print_info(world.info(), as_json_);
            return Result<>{};
        }).add_flag("--json", as_json_, "As JSON");

        CLI::App& height =
            add_on_world(app, "height", "Print the height of the ground, in metres",
                         [this](WorldAccess& world) { return print_height(world, place_.value_or(GroundPos{})); });
        add_place_option(height, place_, "The place")->required();

        CLI::App& heights = add_on_world(app, "export", "Write heights as a GeoTIFF", [this](WorldAccess& world) {
            return export_heights(world, path_, area_, level_);
        });
        heights.add_option("FILE", path_, "A .tif file")->required();
        add_area(heights);
        add_level(heights, "Each level doubles the spacing");

        CLI::App& map = add_on_world(app, "map", "Draw a shaded map",
                                     [this](WorldAccess& world) { return draw_map(world, path_, area_, map_px_); });
        map.add_option("FILE", path_, "A .png file")->required();
        add_area(map);
        map.add_option("--size", map_px_, "Pixels along the longer side")
            ->check(CLI::Range(16, 8'192))
            ->capture_default_str();
    }

    void declare_tiles(CLI::App& tiles) {
        const auto add_folder_command = [&](const char* name, const char* purpose, WorldAction action) -> CLI::App& {
            CLI::App& command = add_on_world(tiles, name, purpose, std::move(action));
            command.add_option("DIR", path_, "Holds IMAGE/LEVEL/X_Z.png")->required();
            command.add_flag("--overwrite", overwrite_, "Make the other side match, whatever has changed there");
            add_area(command);
            return command;
        };
        add_level(add_folder_command("export", "Write tiles as PNG images",
                                     [this](WorldAccess& world) {
                                         return export_tiles(world, {path_, area_, overwrite_}, level_);
                                     }),
                  "The finest level to write");
        add_folder_command("import", "Apply the painted pixels, as one step", [this](WorldAccess& world) {
            return import_tiles(world, {path_, area_, overwrite_});
        });
        add_folder_command("watch", "Import each image as it is saved", [this](WorldAccess& world) {
            return watch_tiles(world, {path_, area_, overwrite_});
        });
    }

    Result<std::vector<Edit>> edits_from(const CLI::App& command, const WorldShape& shape) {
        if (!path_.empty()) return read_edit_file(path_, shape);
        return syntax_.take(command, {}).and_then([&](const Edit& edit) {
            return check_edit(edit, shape).map([&] { return std::vector{edit}; });
        });
    }

    void declare_editing(CLI::App& app) {
        CLI::App& edit = add_on_world(app, "edit", "Change the land", [this, &app](WorldAccess& world) {
            return edits_from(*app.get_subcommand("edit"), world.info().shape).and_then([&](std::vector<Edit> edits) {
                return change(world, ApplyEdits{std::move(edits)});
            });
        });
        edit.add_option("--file", path_, "Edits to apply as one step, one on each line")->type_name("FILE");
        syntax_.declare(edit);
        app.callback([this, &edit] {
            if (!chosen_) throw CLI::RequiredError("A command");
            if (edit.parsed() && path_.empty() != syntax_.was_given(edit))
                throw CLI::ValidationError("edit takes either one edit, such as raise, or --file");
        });

        add_on_world(app, "log", "List the revisions, newest first",
                     [this](WorldAccess& world) { return print_log(world, log_limit_); })
            .add_option("--limit", log_limit_, "At most this many")
            ->type_name("N");
        add_on_world(app, "undo", "Reverse the latest edit, as a new revision",
                     [](WorldAccess& world) { return change(world, Undo{}); });
        add_on_world(app, "redo", "Reverse the latest undo", [](WorldAccess& world) { return change(world, Redo{}); });
        add_on_world(app, "revert", "Put the land back as it was at a revision",
                     [this](WorldAccess& world) { return change(world, Revert{revision_}); })
            .add_option("REVISION,--to", revision_, "0 is the unedited world")
            ->required();
    }

    void declare_editors(CLI::App& app) {
        add(app, "key", "Print your public key, for an editor to add", [] {
            return Identity::of_user().map([](const Identity& user) { fmt::print("{}\n", user.public_key().text()); });
        });
        const auto then_list = [](WorldAccess& world, const Command& command) {
            // Someone who has just removed themselves may no longer list the rest.
            return world.execute(command).map([&](const Outcome&) { static_cast<void>(print_editors(world)); });
        };
        CLI::App& editors = add_on_world(app, "editors", "List, add and remove those who may edit", print_editors);
        editors.require_subcommand(0, 1);
        add(editors, "list", "List the editors", on_world(print_editors));
        CLI::App& allow =
            add(editors, "add", "Let a key edit",
                on_world([this, then_list](WorldAccess& world) { return then_list(world, AddEditor{editor_}); }));
        CLI::App& forbid = add(editors, "remove", "Stop a key editing", on_world([this, then_list](WorldAccess& world) {
                                   return then_list(world, RemoveEditor{editor_.key});
                               }));
        for (CLI::App* command : {&allow, &forbid})
            add_parsed_option(*command, "KEY", editor_.key, PublicKey::parse, "As `fellwalk-world key` prints it")
                ->required();
        allow.add_option("--name", editor_.name, "Shown in the log")->check([](const std::string& name) {
            return name.size() <= max_name_bytes ? "" : fmt::format("may have {} bytes", max_name_bytes);
        });
    }

    Action chosen_;
    std::string world_, path_;
    std::optional<Area> area_;
    std::optional<GroundPos> place_;
    int level_ = 0, map_px_ = 1'024;
    bool as_json_ = false, overwrite_ = false;
    DiamondSquareSettings generator_;
    std::vector<double> seeding_;
    ImportOptions import_;
    EditSyntax syntax_;
    size_t log_limit_ = std::numeric_limits<size_t>::max();
    int64_t revision_ = 0;
    Editor editor_;
};

}  // namespace
}  // namespace fellwalk

int main(int argc, char** argv) {
    fellwalk::Tool tool;
    return fellwalk::run_program(
        {"fellwalk-world", "Makes, reads and edits Fellwalk worlds, in a file or on a running server."}, argc, argv,
        [&](CLI::App& app) { tool.declare(app); }, [&] { return tool.run(); });
}
