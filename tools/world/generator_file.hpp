// A choice of generator as people write it: in a TOML file, by flags, or both.
#pragma once

#include <filesystem>

#include "world/sources/generators.hpp"

namespace fellwalk {

// What is not said is absent.
struct GeneratorWishes {
    std::optional<std::string> generator, preset;
    std::optional<uint64_t> seed;
    std::map<std::string, double> values;

    bool empty() const { return !generator && !preset && !seed && values.empty(); }
};

Result<uint64_t> parse_seed(const std::string& text);

// Flags count before the file, if there is one, and both before the preset.
Result<GeneratorChoice> choose_generator(GeneratorWishes flags, const std::optional<std::string>& file);

}  // namespace fellwalk
