// Every generator by its name, with its parameters and presets, as the store, the tool and the client's menu know them.
#pragma once

#include <map>

#include "world/sources/diamond_square.hpp"
#include "world/sources/highlands/highlands.hpp"

namespace fellwalk {

struct GeneratorChoice {
    std::string name = HighlandsSettings::name;
    uint64_t seed = 1;
    std::map<std::string, double> values;  // A parameter that is absent has its default.
};

struct Generator {
    GeneratorChoice choice;  // With every default written out, so that a later release cannot change it.
    int version = 0;
    std::shared_ptr<const Source> source;
};

struct GeneratorParameter {
    const char* generator;
    const char* name;  // In `values`, in a file, and after the dashes of a flag.
    double low, high;
    std::optional<double> usual;  // Its default, if that is a fixed number.
    const char* unit;             // " m", or empty.
    const char* help;
};

struct GeneratorPreset {
    std::string name, description;
    GeneratorChoice choice;
};

// The default is first in each.
const std::vector<std::string>& generator_names();
const std::vector<GeneratorPreset>& generator_presets();

// Of every generator. No two share a name.
const std::vector<GeneratorParameter>& generator_parameters();

// Fails on an unknown name, on another generator's parameter, or with the range of a value that is outside it.
Result<Generator> make_generator(const GeneratorChoice& choice);

GeneratorChoice choice_of(const HighlandsSettings& settings);
GeneratorChoice choice_of(const DiamondSquareSettings& settings);

}  // namespace fellwalk
