// Edits as people write them: "raise --at 10,20 --radius 16 --by 2". The tool's command line, its files of edits
// and fly-through scripts all use this one syntax.
#pragma once

#include <filesystem>

#include "world/edit/edits.hpp"

namespace CLI {
class App;
}

namespace fellwalk {

class EditSyntax {
public:
    // Adds a subcommand for each kind of edit. `app` must not outlive this.
    void declare(CLI::App& app);

    bool was_given(const CLI::App& app) const;

    // The edit that `app` parsed. A stamp's image is read now, relative to `folder`.
    Result<Edit> take(const CLI::App& app, const std::filesystem::path& folder);

private:
    void declare_brush(CLI::App& app, BrushKind kind, const char* purpose);
    void declare_objects(CLI::App& app);

    struct Values {
        Brush brush;
        Road road;
        std::vector<std::string> points;
        std::string image;
        std::optional<Label> material, kind;
        Turns turns;
        TurnObject turn;
        ScatterObjects scatter;
    };

    Values values_;
};

// One line.
Result<Edit> parse_edit(const std::string& line, const std::filesystem::path& folder);

// An edit on each line. Blank lines and those that start with # are skipped. An error names the file and line.
Result<std::vector<Edit>> read_edit_file(const std::filesystem::path& file, const WorldShape& shape,
                                         const Outdoors& outdoors);

}  // namespace fellwalk
