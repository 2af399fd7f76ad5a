// Carries out a script's steps on a running game, and fills in the report.
#pragma once

#include "client/overlays/overlays.hpp"
#include "client/script/film.hpp"
#include "client/script/golden.hpp"
#include "client/script/inspection.hpp"

namespace fellwalk {

struct PerformanceOutputs {
    std::filesystem::path folder;
    GoldenOptions golden;
    Film* film = nullptr;
};

// A step that cannot be done becomes a failed check, and ends the run.
void perform(const Script& script, Game& game, Overlays& overlays, const PerformanceOutputs& outputs, Report& report);

}  // namespace fellwalk
