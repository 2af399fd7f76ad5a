#include "tools/world/generator_file.hpp"

#include <toml++/toml.h>

#include <charconv>

#include "world/base/files.hpp"
#include "world/base/text.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_file_bytes = 65'536;

Result<> read_entry(const std::string& key, const toml::node& node, GeneratorWishes& wishes) {
    std::vector<std::string> keys{"generator", "preset", "seed"};
    for (const GeneratorParameter& parameter : generator_parameters()) keys.emplace_back(parameter.name);
    const Result<size_t> index = match_name("setting", key, keys);
    if (!index) return fail(index);
    const std::string& name = keys[*index];
    if (name == "generator" || name == "preset") {
        if (!node.is_string()) return fail("{} must be a name in quotes", name);
        (name == "preset" ? wishes.preset : wishes.generator) = node.value<std::string>();
    } else if (name == "seed") {
        // TOML's integers stop at 2^63, so a larger seed goes in quotes.
        if (!node.is_integer() && !node.is_string()) return fail("seed must be a whole number");
        return parse_seed(node.is_integer() ? std::to_string(node.value_or(int64_t{0})) : node.value_or(std::string()))
            .map([&](uint64_t seed) { wishes.seed = seed; });
    } else {
        const std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
        if (!value) return fail("{} must be a number", name);
        wishes.values[name] = *value;
    }
    return {};
}

Result<GeneratorWishes> read_wishes(const std::string& file) {
    const Result<std::string> text = read_text_file(file, max_file_bytes);
    if (!text) return fail(text);
    try {
        GeneratorWishes wishes;
        const toml::table table = toml::parse(*text);
        for (const auto& [key, node] : table) {
            if (const Result<> read = read_entry(std::string(key.str()), node, wishes); !read)
                return read.error().within(fmt::format("{}:{}", file, key.source().begin.line));
        }
        return wishes;
    } catch (const toml::parse_error& error) {
        return fail("{}:{}: {}", file, error.source().begin.line, error.description());
    }
}

Result<GeneratorChoice> find_preset(const std::string& name) {
    std::vector<std::string> names;
    for (const GeneratorPreset& preset : generator_presets()) names.push_back(preset.name);
    return match_name("preset", name, names).map([](size_t index) { return generator_presets()[index].choice; });
}

}  // namespace

Result<uint64_t> parse_seed(const std::string& text) {
    uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error == std::errc{} && end == text.data() + text.size()) return seed;
    return fail("the seed is \"{}\", and must be a whole number from 0 to {}", text, ~uint64_t{0});
}

Result<GeneratorChoice> choose_generator(GeneratorWishes flags, const std::optional<std::string>& file) {
    Result<GeneratorWishes> filed = file ? read_wishes(*file) : GeneratorWishes{};
    if (!filed) return fail(filed);
    const std::optional<std::string> preset = flags.preset ? flags.preset : filed->preset;
    Result<GeneratorChoice> choice = preset ? find_preset(*preset) : GeneratorChoice{};
    if (!choice) return choice;
    const std::string generator = lower_case(flags.generator.value_or(filed->generator.value_or(choice->name)));
    if (preset && generator != choice->name)
        return fail("the preset {} belongs to the generator {}, and this one is {}", *preset, choice->name, generator);
    flags.values.merge(filed->values);
    flags.values.merge(choice->values);
    return GeneratorChoice{generator, flags.seed.value_or(filed->seed.value_or(choice->seed)), std::move(flags.values)};
}

}  // namespace fellwalk
