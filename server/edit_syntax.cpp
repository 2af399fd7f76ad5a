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
        return fail("a line must begin with raise, lower, smooth, flatten, noise, paint, stamp or road");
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
        command.add_option("--material", values_.material, "grass, earth, rock or snow")->type_name("NAME")->required();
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
    road.add_option("--material", values_.material, "Of its surface")->type_name("NAME")->capture_default_str();
}

bool EditSyntax::was_given(const CLI::App& app) const {
    return !app.get_subcommands().empty();
}

Result<Edit> EditSyntax::take(const CLI::App& app, const std::filesystem::path& folder) {
    Values values = std::exchange(values_, {});
    const std::string& name = app.get_subcommands().front()->get_name();
    const Result<int> material = material_named(lower_case(values.material));
    if (!material) return fail(material);
    Brush& brush = values.brush;
    if (name == "stamp") {
        return read_stamp(folder / values.image).map([&](Grid<uint16_t> picture) -> Edit {
            return Stamp{brush.at, brush.radius_m, brush.by_m, std::move(picture)};
        });
    }
    if (name == "road") {
        for (const std::string& word : values.points) {
            for (const std::string& text : CLI::detail::split_up(word)) {  // They may come as one quoted word.
                const Result<GroundPos> point = parse_place(text);
                if (!point) return fail(point);
                values.road.points.push_back(*point);
            }
        }
        values.road.material = *material;
        return values.road;
    }
    brush.kind = BrushKind(std::ranges::find(brush_names, name) - brush_names.begin());
    brush.material = *material;
    return brush;
}

Result<Edit> parse_edit(const std::string& line, const std::filesystem::path& folder) {
    return LineParser().parse(line, folder);
}

Result<std::vector<Edit>> read_edit_file(const std::filesystem::path& file, const WorldShape& shape) {
    const Result<std::string> text = read_text_file(file, max_file_bytes);
    if (!text) return fail(text);
    LineParser parser;
    std::vector<Edit> edits;
    std::istringstream lines(*text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (CLI::detail::trim(line).empty() || line[0] == '#') continue;
        Result<Edit> edit = parser.parse(line.substr(0, line.find(" #")), file.parent_path());
        const Result<> checked = edit.and_then([&](const Edit& parsed) { return check_edit(parsed, shape); });
        if (!checked) return checked.error().within(fmt::format("{}:{}", file.string(), number));
        edits.push_back(std::move(*edit));
        if (edits.size() > max_edits_per_step)
            return fail("{}: has more than {} edits", file.string(), max_edits_per_step);
    }
    if (edits.empty()) return fail("{}: holds no edits", file.string());
    return edits;
}

}  // namespace fellwalk
