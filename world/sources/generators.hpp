// Every generator by its name, as the store, the tool and the client's menu know them.
#pragma once

#include <map>

#include "world/sources/diamond_square.hpp"

namespace fellwalk {

struct GeneratorChoice {
    std::string name = DiamondSquareSettings::name;
    uint64_t seed = 1;
    std::map<std::string, double> values;  // A parameter that is absent has its default.
};

struct Generator {
    GeneratorChoice choice;  // With every default written out, so that a later release cannot change it.
    int version = 0;
    std::shared_ptr<const Source> source;
};

// Fails on an unknown name, or with the range of a value that is outside it.
Result<Generator> make_generator(const GeneratorChoice& choice);

GeneratorChoice choice_of(const DiamondSquareSettings& settings);

}  // namespace fellwalk
