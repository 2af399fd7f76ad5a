// `fellwalk --script FILE --out DIR`, from end to end.
#pragma once

#include "client/app/game.hpp"

namespace fellwalk {

struct FlyThroughOptions {
    std::filesystem::path script, out;
    std::filesystem::path golden;  // The default is SCRIPT.golden, beside the script.
    std::filesystem::path baseline, stats;
    bool update_golden = false, video = false;
    std::optional<Size> size;
    std::vector<std::string> overlays;
};

// A world, a size or a quality on the command line wins over the script's. Fails if any check does.
Result<> run_fly_through(const FlyThroughOptions& options, GameOptions game);

}  // namespace fellwalk
