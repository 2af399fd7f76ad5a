// `--terrain`, which the client and the tool share.
#pragma once

#include "server/options.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

inline void add_terrain_option(CLI::App& app, std::optional<TerrainForm>& form, const std::string& help) {
    const auto parse = [](const std::string& text) -> Result<TerrainForm> {
        for (const TerrainForm known : {TerrainForm::images, TerrainForm::mesh}) {
            if (lower_case(text) == name_of(known)) return known;
        }
        return fail("\"{}\" is neither images nor mesh", text);
    };
    add_parsed_option(app, "--terrain", form, parse, help)->type_name("images|mesh");
}

}  // namespace fellwalk
