#include "client/script/script.hpp"

#include <regex>
#include <set>

#include "client/overlays/overlays.hpp"
#include "client/script/table_reader.hpp"
#include "server/edit_syntax.hpp"
#include "world/base/files.hpp"
#include "world/base/text.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_script_bytes = 16 << 20;
constexpr double max_seconds = 86'400;
constexpr double any = 1e18;

template <class Names>
std::vector<std::string> strings(const Names& names) {
    return {names.begin(), names.end()};
}

std::optional<double> read_heading(TableReader& table) {
    return table.number("heading", -3'600, 3'600);
}

std::optional<double> read_pitch(TableReader& table) {
    return table.number("pitch", -90, 90);
}

std::optional<Quality> read_quality(TableReader& table) {
    const std::optional<size_t> index = table.choice("quality", strings(quality_names));
    return index ? std::optional(Quality(*index)) : std::nullopt;
}

GroundPos read_place(TableReader& table) {
    table.require("at");
    const std::vector<double> at = table.numbers("at", 2, max_coordinate_m).value_or(std::vector<double>(2));
    return {at[0], at[1]};
}

FlyStep read_fly(TableReader& table) {
    FlyStep step{.above_ground = table.flag("above_ground").value_or(true)};
    const std::optional<double> seconds = table.number("seconds", 0.01, max_seconds);
    size_t timed = 0;
    table.require("points");
    table.tables("points", [&](TableReader& point) {
        const GroundPos place = read_place(point);
        point.require("height");
        const std::optional<double> time_s = point.number("time", 0, max_seconds);
        if (time_s && !step.points.empty() && *time_s <= step.points.back().time_s)
            point.complain("time", "must be later than the point before");
        timed += time_s ? 1 : 0;
        step.points.push_back({{place.x_m, point.number("height", -max_height_m, max_height_m).value_or(0), place.z_m},
                               read_heading(point),
                               read_pitch(point).value_or(0),
                               time_s.value_or(0)});
    });
    if (step.points.size() == 1) table.complain("points", "a path needs two or more");
    if (step.points.size() < 2) return step;
    if (seconds ? timed > 0 : timed < step.points.size())
        table.complain("seconds", "give either this, or a time for every point");
    if (seconds) spread_times(step.points, *seconds);
    return step;
}

WalkStep read_walk(TableReader& table) {
    table.require("seconds");
    return {table.number("seconds", 0.01, max_seconds).value_or(0),
            read_heading(table),
            read_pitch(table),
            table.number("forward", -1, 1).value_or(1),
            table.number("right", -1, 1).value_or(0),
            table.number("turn", -36'000, 36'000).value_or(0),
            table.flag("run").value_or(false),
            table.flag("jump").value_or(false)};
}

SetStep read_set(TableReader& table) {
    SetStep step{.quality = read_quality(table), .link = table.parsed("link", LinkConditions::parse)};
    const std::vector<std::string> names = overlay_names();
    if (const auto chosen = table.choices("overlays", names)) {
        step.overlays.emplace();
        for (const size_t index : *chosen) step.overlays->push_back(names[index]);
    }
    GraphicsSettings any_settings;
    for (const Setting& setting : list_settings(any_settings)) {
        const std::optional<double> value = std::holds_alternative<bool*>(setting.target)
                                                ? std::optional<double>(table.flag(setting.name))
                                                : table.number(setting.name, setting.least, setting.greatest);
        if (value) step.settings.emplace_back(setting.name, *value);
    }
    return step;
}

EditStep read_edit(TableReader& table, const std::filesystem::path& folder) {
    table.require("edit");
    return {table
                .parsed("edit",
                        [&](const std::string& line) -> Result<Command> {
                            if (lower_case(line) == "undo") return Undo{};
                            if (lower_case(line) == "redo") return Redo{};
                            return parse_edit(line, folder).map([](Edit edit) -> Command {
                                return ApplyEdits{{std::move(edit)}};
                            });
                        })
                .value_or(Undo{})};
}

ScreenshotStep read_screenshot(TableReader& table, std::set<std::string>& taken) {
    table.require("name");
    const auto check = [&](const std::string& name) -> Result<std::string> {
        // It becomes the name of a file.
        if (name.size() > 100 || !std::regex_match(name, std::regex(R"([\w-]+)")))
            return fail("may hold only letters, digits, - and _, up to 100 of them");
        if (!taken.insert(lower_case(name)).second) return fail("an earlier screenshot is called \"{}\" too", name);
        return name;
    };
    return {table.parsed("name", check).value_or(""),
            table.number("tolerance", 0, 100).value_or(ScreenshotStep{}.tolerance_percent)};
}

AssertStep read_assert(TableReader& table) {
    const std::vector<std::string> names = metric_names();
    table.require("metric");
    AssertStep step{names[table.choice("metric", names).value_or(0)], table.number("min", -any, any),
                    table.number("max", -any, any)};
    if (!step.least && !step.greatest) table.require("max");
    return step;
}

Step read_step(TableReader& table, const std::filesystem::path& folder, std::set<std::string>& screenshots) {
    const std::vector<std::string> kinds{"fly", "walk", "teleport", "wait", "set", "edit", "screenshot", "assert"};
    Step step{table.line(), table.number("timeout", 0.01, max_seconds).value_or(Step{}.timeout_s)};
    const std::optional<size_t> kind = table.choice("do", kinds);
    if (!kind) table.complain("do", "each step needs it, to say what kind of step it is");
    switch (kind.value_or(0)) {
        case 0:
            step.action = read_fly(table);
            break;
        case 1:
            step.action = read_walk(table);
            break;
        case 2:
            step.action = TeleportStep{read_place(table), table.number("eye", -max_height_m, max_height_m),
                                       read_heading(table), read_pitch(table)};
            break;
        case 3:
            step.action = WaitStep{table.number("seconds", 0, max_seconds)};
            break;
        case 4:
            step.action = read_set(table);
            break;
        case 5:
            step.action = read_edit(table, folder);
            break;
        case 6:
            step.action = read_screenshot(table, screenshots);
            break;
        default:
            step.action = read_assert(table);
    }
    return step;
}

void read_world(TableReader& table, Script& script) {
    constexpr int64_t greatest = std::numeric_limits<int64_t>::max();
    const std::optional<std::string> file = table.text("file");
    const std::optional<int64_t> seed = table.integer("seed", 0, greatest);
    script.world = {table.parsed("server", Address::parse), file ? script.file.parent_path() / *file : "",
                    seed.value_or(1), table.integer("revision", 0, greatest)};
    if (int(file.has_value()) + int(seed.has_value()) + int(script.world.server.has_value()) > 1) {
        table.complain(file ? "file" : "server", "give only one of file, server and seed");
    }
}

void read_top(TableReader& table, Script& script) {
    script.name = table.text("name").value_or(script.file.stem().string());
    script.mode = ScriptMode(table.choice("mode", strings(std::array{"picture", "timing"})).value_or(0));
    script.frames_per_second = table.number("fps", 4, 240).value_or(script.frames_per_second);
    script.size = table.parsed("size", Size::parse);
    script.quality = read_quality(table).value_or(Quality::low);
    script.link = table.parsed("link", LinkConditions::parse);
    for (size_t index = 0; index < detector_names.size(); ++index) script.detectors.push_back(Detector(index));
    if (const auto chosen = table.choices("detectors", strings(detector_names))) {
        std::erase_if(script.detectors,
                      [&](Detector detector) { return std::ranges::count(*chosen, size_t(detector)) == 0; });
    }
    table.table("world", [&](TableReader& world) { read_world(world, script); });
    std::set<std::string> screenshots;
    table.require("step");
    table.tables("step", [&](TableReader& step) {
        script.steps.push_back(read_step(step, script.file.parent_path(), screenshots));
    });
}

}  // namespace

Result<Script> read_script(const std::filesystem::path& file) {
    Script script{.file = file};
    const Result<> read = read_top_table(file, max_script_bytes, [&](TableReader& table) { read_top(table, script); });
    if (!read) return fail(read);
    return script;
}

}  // namespace fellwalk
