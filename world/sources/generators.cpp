#include "world/sources/generators.hpp"

namespace fellwalk {

GeneratorChoice choice_of(const DiamondSquareSettings& settings) {
    GeneratorChoice choice{DiamondSquareSettings::name,
                           settings.seed,
                           {{"max-height", settings.max_height_m},
                            {"spacing", settings.spacing_m},
                            {"seeding-low", settings.seeding_low_m},
                            {"seeding-high", settings.seeding_high_m}}};
    if (settings.size_m) choice.values["size"] = *settings.size_m;
    return choice;
}

Result<Generator> make_generator(const GeneratorChoice& choice) {
    if (choice.name != DiamondSquareSettings::name) return fail("there is no generator \"{}\"", choice.name);
    const auto value = [&](const char* name, double otherwise) {
        return choice.values.contains(name) ? choice.values.at(name) : otherwise;
    };
    DiamondSquareSettings settings{.seed = choice.seed};
    settings.max_height_m = value("max-height", settings.max_height_m);
    settings.spacing_m = value("spacing", settings.spacing_m);
    settings.seed_valleys_for_height();
    settings.seeding_low_m = value("seeding-low", settings.seeding_low_m);
    settings.seeding_high_m = value("seeding-high", settings.seeding_high_m);
    if (choice.values.contains("size")) settings.size_m = choice.values.at("size");
    return make_diamond_square(settings).map([&](std::unique_ptr<Source> source) {
        return Generator{choice_of(settings), DiamondSquareSettings::version, std::move(source)};
    });
}

}  // namespace fellwalk
