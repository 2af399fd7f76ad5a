#include "server/edit_syntax.hpp"

#include "server/options.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_file_bytes = 128 << 20;

// All 16 bits of a grey file, or else the mean of R, G and B times alpha.
Result<Grid<uint16_t>> read_stamp(const std::filesystem::path& file) {
    const Result<Bytes> bytes = read_file(file, max_file_bytes);
    if (!bytes) return fail(bytes);
    if (Result<Grid<uint16_t>> grey = decode_grey16_png(*bytes, max_stamp_side)) return grey;
    const Result<Image> image = decode_png(*bytes, max_stamp_side);
    if (!image) return image.error().within(file.string());
    return Grid<uint16_t>::from(image->rect(), [&](int x, int z) {
        const Rgba pixel = (*image)(x, z);
        return uint16_t((pixel[0] + pixel[1] + pixel[2]) * pixel[3] * 257 / (3 * 255));
    });
}

CLI::Option* add_label_option(CLI::App& command, const char* name, std::optional<Label>& label, const char* help) {
    return add_parsed_option(command, name, label, parse_label, help)->type_name("NAME");
}

void add_turn_options(CLI::App& command, Turns& turns) {
    command.add_option("--turn-y", turns.y_degrees, "Its heading, anticlockwise from above")->type_name("DEGREES");
    command.add_option("--turn-x", turns.x_degrees, "Its tilt about the east axis")->type_name("DEGREES");
    command.add_option("--turn-z", turns.z_degrees, "Its tilt about the south axis")->type_name("DEGREES");
}

// They may come as one quoted word.
Result<std::vector<GroundPos>> parse_points(const std::vector<std::string>& words) {
    std::vector<GroundPos> points;
    for (const std::string& word : words) {
        for (const std::string& text : CLI::detail::split_up(word)) {
            const Result<GroundPos> point = parse_place(text);
            if (!point) return fail(point);
            points.push_back(*point);
        }
    }
    return points;
}

class LineParser {
public:
    LineParser() {
        app_.set_help_flag();
        app_.ignore_case();
        app_.option_defaults()->ignore_case();
        syntax_.declare(app_);
    }

    Result<Edit> parse(const std::string& line, const std::filesystem::path& folder) {
        try {
            app_.parse(line);
        } catch (const CLI::ParseError& error) {
            if (syntax_.was_given(app_)) return fail("{}", error.what());
        }
        if (syntax_.was_given(app_)) return syntax_.take(app_, folder);
        return fail(
            "a line must begin with raise, lower, smooth, flatten, noise, paint, stamp, road, place, turn, scatter or "
            "remove");
    }

private:
    EditSyntax syntax_;
    CLI::App app_;
};

}  // namespace

void EditSyntax::declare_brush(CLI::App& app, BrushKind kind, const char* purpose) {
    Brush& brush = values_.brush;
    CLI::App& command = *app.add_subcommand(brush_names[size_t(kind)], purpose);
    add_place_option(command, brush.at, "The centre")->required();
    command.add_option("--radius", brush.radius_m, "How far the brush reaches")->type_name("M")->required();
    if (kind == BrushKind::raise || kind == BrushKind::lower || kind == BrushKind::noise) {
        command.add_option("--by", brush.by_m, "The change of height at full effect")->type_name("M")->required();
    } else {
        command.add_option("--strength", brush.strength, "From 0 to 1 (default: 1)")->type_name("SHARE");
    }
    if (kind == BrushKind::flatten)
        command.add_option("--to", brush.to_m, "The height (default: the centre's)")->type_name("M");
    if (kind == BrushKind::noise) command.add_option("--seed", brush.seed, "Chooses the pattern")->type_name("N");
    if (kind == BrushKind::paint)
        add_label_option(command, "--material", values_.material, "Its name, such as rock, or its number")->required();
}

void EditSyntax::declare_objects(CLI::App& app) {
    const auto add_command = [&](const char* name, const char* purpose, const char* place) -> CLI::App& {
        CLI::App& command = *app.add_subcommand(name, purpose);
        add_place_option(command, values_.brush.at, place)->required();
        return command;
    };
    const char* const kind_help = "Its name in the catalogue, such as oak, or its id";

    CLI::App& place = add_command("place", "Stand one object on the ground", "It takes the cell that holds this");
    add_label_option(place, "--kind", values_.kind, kind_help)->required();
    add_turn_options(place, values_.turns);

    CLI::App& turn = add_command("turn", "Turn the nearest object", "Where to look for it");
    turn.add_option("--radius", values_.turn.radius_m, "How far to look")->type_name("M")->capture_default_str();
    add_turn_options(turn, values_.turns);
    turn.add_option("--by", values_.turn.by_degrees, "Add this to its heading")->type_name("DEGREES");

    CLI::App& scatter = add_command("scatter", "Plant objects on the dry, gentle ground in a circle", "The centre");
    scatter.add_option("--radius", values_.brush.radius_m, "Of the circle")->type_name("M")->required();
    add_label_option(scatter, "--kind", values_.kind, kind_help)->required();
    scatter.add_option("--density", values_.scatter.per_hectare, "Objects a hectare, which is 100 m square")
        ->type_name("N")
        ->capture_default_str();
    scatter.add_option("--seed", values_.scatter.seed, "Chooses the pattern")->type_name("N");

    CLI::App& remove = add_command("remove", "Take away the objects in a circle", "The centre");
    remove.add_option("--radius", values_.brush.radius_m, "Of the circle (default: one cell)")->type_name("M");
    add_label_option(remove, "--kind", values_.kind, "Only this kind, by name or id");
}

void EditSyntax::declare(CLI::App& app) {
    app.require_subcommand(0, 1);
    declare_brush(app, BrushKind::raise, "Lift a round hill");
    declare_brush(app, BrushKind::lower, "Dig a round hollow");
    declare_brush(app, BrushKind::smooth, "Even out bumps");
    declare_brush(app, BrushKind::flatten, "Level the ground");
    declare_brush(app, BrushKind::noise, "Roughen the ground");
    declare_brush(app, BrushKind::paint, "Cover the ground with a material");

    CLI::App& stamp = *app.add_subcommand("stamp", "Add a grey picture to the heights, north up");
    stamp.add_option("--image", values_.image, "A PNG: black adds nothing, and white adds --by")
        ->type_name("FILE")
        ->required();
    add_place_option(stamp, values_.brush.at, "The picture's centre")->required();
    stamp.add_option("--radius", values_.brush.radius_m, "Half of the picture's longer side")
        ->type_name("M")
        ->required();
    stamp.add_option("--by", values_.brush.by_m, "What white adds")->type_name("M")->required();

    CLI::App& road = *app.add_subcommand("road", "Build a graded road along a line of points");
    road.add_option("--points", values_.points, "Two or more, with spaces between them")->type_name("X,Z")->required();
    road.add_option("--width", values_.road.width_m, "Of its surface")->type_name("M")->capture_default_str();
    road.add_option("--grade", values_.road.max_grade, "The steepest rise over run")
        ->type_name("SHARE")
        ->capture_default_str();
    add_label_option(road, "--material", values_.material, "Of its surface (default: earth)");

    declare_objects(app);
}

bool EditSyntax::was_given(const CLI::App& app) const {
    return !app.get_subcommands().empty();
}

Result<Edit> EditSyntax::take(const CLI::App& app, const std::filesystem::path& folder) {
    Values values = std::exchange(values_, {});
    const std::string& name = app.get_subcommands().front()->get_name();
    Brush& brush = values.brush;
    if (name == "stamp") {
        return read_stamp(folder / values.image).map([&](Grid<uint16_t> picture) -> Edit {
            return Stamp{brush.at, brush.radius_m, brush.by_m, std::move(picture)};
        });
    }
    if (name == "road") {
        return parse_points(values.points).map([&](std::vector<GroundPos> points) -> Edit {
            const Road& road = values.road;
            return Road{std::move(points), road.width_m, road.max_grade, values.material.value_or(road.material)};
        });
    }
    const Label kind = values.kind.value_or(0);
    if (name == "place") return PlaceObject{brush.at, kind, values.turns};
    if (name == "turn") return TurnObject{brush.at, values.turn.radius_m, values.turns, values.turn.by_degrees};
    if (name == "scatter")
        return ScatterObjects{brush.at, brush.radius_m, kind, values.scatter.per_hectare, values.scatter.seed};
    if (name == "remove") return RemoveObjects{brush.at, brush.radius_m, values.kind};
    brush.kind = BrushKind(std::ranges::find(brush_names, name) - brush_names.begin());
    brush.material = values.material.value_or(0);
    return brush;
}

Result<Edit> parse_edit(const std::string& line, const std::filesystem::path& folder) {
    return LineParser().parse(line, folder);
}

Result<std::vector<Edit>> read_edit_file(const std::filesystem::path& file, const WorldShape& shape,
                                         const Outdoors& outdoors) {
    const Result<std::string> text = read_text_file(file, max_file_bytes);
    if (!text) return fail(text);
    LineParser parser;
    std::vector<Edit> edits;
    std::istringstream lines(*text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (CLI::detail::trim(line).empty() || line[0] == '#') continue;
        Result<Edit> edit = parser.parse(line.substr(0, line.find(" #")), file.parent_path());
        const Result<> checked = edit.and_then([&](const Edit& parsed) { return check_edit(parsed, shape, outdoors); });
        if (!checked) return checked.error().within(fmt::format("{}:{}", file.string(), number));
        edits.push_back(std::move(*edit));
        if (edits.size() > max_edits_per_step)
            return fail("{}: has more than {} edits", file.string(), max_edits_per_step);
    }
    if (edits.empty()) return fail("{}: holds no edits", file.string());
    return edits;
}

}  // namespace fellwalk
