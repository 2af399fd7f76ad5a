#include "world/sources/generators.hpp"

#include <fmt/format.h>

#include "world/base/text.hpp"

namespace fellwalk {
namespace {

struct HighlandsParameter {
    double HighlandsSettings::*member;
    const char* name;
    double low, high;
    const char* unit;
    const char* help;
};

constexpr std::array<HighlandsParameter, 6> highlands_parameters{{
    {&HighlandsSettings::relief_m, "relief", 100, 5'000, " m", "About the height of a landmass's highest peak"},
    {&HighlandsSettings::feature_size_m, "feature-size", 2'500, 12'000, " m",
     "About the distance between main valleys"},
    {&HighlandsSettings::sea, "sea", 0.3, 0.9, "", "The share of the world that is sea"},
    {&HighlandsSettings::erosion, "erosion", 0, 1, "", "From young, bulky land to wide valleys and deep gullies"},
    {&HighlandsSettings::wetness, "wetness", 0, 1, "", "From desert to forest, with ever more rivers and lakes"},
    {&HighlandsSettings::snow_line_m, "snow-line", 0, 8'000, " m", "Near the origin; trees stop about 450 m below it"},
}};

Result<> check_value(const std::string& generator, const std::string& name, double value) {
    std::vector<std::string> known;
    for (const GeneratorParameter& parameter : generator_parameters()) {
        if (parameter.generator == generator) known.emplace_back(parameter.name);
        if (parameter.name != name) continue;
        if (parameter.generator != generator)
            return fail("{} belongs to the generator {}, and this one is {}", name, parameter.generator, generator);
        return check_range(name, value, parameter.low, parameter.high, parameter.unit);
    }
    return fail("{} has no parameter \"{}\"; it has {}", generator, name, fmt::join(known, ", "));
}

void read(const GeneratorChoice& choice, const char* name, auto& setting) {
    if (const auto found = choice.values.find(name); found != choice.values.end()) setting = found->second;
}

Generator highlands_from(const GeneratorChoice& choice) {
    HighlandsSettings settings{.seed = choice.seed};
    for (const HighlandsParameter& parameter : highlands_parameters)
        read(choice, parameter.name, settings.*parameter.member);
    return {choice_of(settings), HighlandsSettings::version, make_highlands(settings)};
}

Result<Generator> diamond_square_from(const GeneratorChoice& choice) {
    DiamondSquareSettings settings{.seed = choice.seed};
    read(choice, "max-height", settings.max_height_m);
    read(choice, "spacing", settings.spacing_m);
    read(choice, "size", settings.size_m);
    settings.seed_valleys_for_height();
    read(choice, "seeding-low", settings.seeding_low_m);
    read(choice, "seeding-high", settings.seeding_high_m);
    return make_diamond_square(settings).map([&](std::unique_ptr<Source> source) {
        return Generator{choice_of(settings), DiamondSquareSettings::version, std::move(source)};
    });
}

}  // namespace

const std::vector<std::string>& generator_names() {
    static const std::vector<std::string> names{HighlandsSettings::name, DiamondSquareSettings::name};
    return names;
}

const std::vector<GeneratorPreset>& generator_presets() {
    constexpr const char* highlands = HighlandsSettings::name;
    static const std::vector<GeneratorPreset> presets{{"alpine", "Snowy ranges above forests and lakes", {}},
                                                      {"rolling",
                                                       "Low hills, with woods, meadows and slow rivers",
                                                       {highlands,
                                                        1,
                                                        {{"relief", 520},
                                                         {"feature-size", 4'000},
                                                         {"sea", 0.42},
                                                         {"erosion", 0.3},
                                                         {"wetness", 0.62},
                                                         {"snow-line", 2'000}}}},
                                                      {"island",
                                                       "Small, steep and green, in a wide sea",
                                                       {highlands,
                                                        1,
                                                        {{"relief", 1'100},
                                                         {"feature-size", 3'200},
                                                         {"sea", 0.88},
                                                         {"erosion", 0.7},
                                                         {"wetness", 0.56},
                                                         {"snow-line", 2'400}}}},
                                                      {"desert",
                                                       "Red cliffs, sand and cacti",
                                                       {highlands,
                                                        1,
                                                        {{"relief", 1'100},
                                                         {"feature-size", 4'000},
                                                         {"sea", 0.42},
                                                         {"erosion", 0.9},
                                                         {"wetness", 0.06},
                                                         {"snow-line", 4'500}}}}};
    return presets;
}

const std::vector<GeneratorParameter>& generator_parameters() {
    static const std::vector<GeneratorParameter> all = [] {
        std::vector<GeneratorParameter> parameters;
        parameters.reserve(highlands_parameters.size());
        for (const auto& [member, name, low, high, unit, help] : highlands_parameters)
            parameters.push_back({HighlandsSettings::name, name, low, high, HighlandsSettings{}.*member, unit, help});
        using Settings = DiamondSquareSettings;
        constexpr double peak_m = Settings::max_peak_m;
        parameters.insert(parameters.end(), {{Settings::name, "max-height", 0, peak_m, Settings{}.max_height_m, " m",
                                              "No peak is higher"},
                                             {Settings::name, "spacing", min_spacing_m, Settings::widest_spacing_m,
                                              Settings{}.spacing_m, " m", "Between samples"},
                                             {Settings::name,
                                              "size",
                                              2 * min_spacing_m,
                                              max_coordinate_m,
                                              {},
                                              " m",
                                              "The side of a finite world (default: endless)"},
                                             {Settings::name,
                                              "seeding-low",
                                              -peak_m,
                                              peak_m,
                                              {},
                                              " m",
                                              "The lowest valley floors (default: 1% of the maximum)"},
                                             {Settings::name,
                                              "seeding-high",
                                              -peak_m,
                                              peak_m,
                                              {},
                                              " m",
                                              "The highest valley floors (default: 11% of the maximum)"}});
        return parameters;
    }();
    return all;
}

Result<Generator> make_generator(const GeneratorChoice& choice) {
    const Result<size_t> index = match_name("generator", choice.name, generator_names());
    if (!index) return fail(index);
    const std::string& generator = generator_names()[*index];
    for (const auto& [name, value] : choice.values) {
        if (const Result<> checked = check_value(generator, name, value); !checked) return fail(checked);
    }
    return generator == HighlandsSettings::name ? highlands_from(choice) : diamond_square_from(choice);
}

GeneratorChoice choice_of(const HighlandsSettings& settings) {
    GeneratorChoice choice{HighlandsSettings::name, settings.seed};
    for (const HighlandsParameter& parameter : highlands_parameters)
        choice.values[parameter.name] = settings.*parameter.member;
    return choice;
}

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

}  // namespace fellwalk
