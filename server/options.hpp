// Kinds of command-line option that several programs share. A value that does not parse is wrong usage.
#pragma once

#include <CLI/CLI.hpp>

#include "world/base/text.hpp"

namespace fellwalk {

// `parse` takes the text and returns a Result.
template <class Target, class Parse>
CLI::Option* add_parsed_option(CLI::App& app, const std::string& name, Target& target, Parse parse,
                               const std::string& help) {
    const auto store = [&target, parse, name](const std::string& text) {
        auto parsed = parse(text);
        if (!parsed) throw CLI::ValidationError(name, parsed.error().message);
        target = std::move(*parsed);
    };
    return app.add_option_function<std::string>(name, store, help);
}

// It may be given many times, or once with commas. `take` gets each text, and returns a Result.
inline CLI::Option* add_repeated_option(CLI::App& app, const std::string& name,
                                        const std::function<Result<>(const std::string&)>& take,
                                        const std::string& help) {
    const auto store = [take, name](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            if (const Result<> taken = take(text); !taken) throw CLI::ValidationError(name, taken.error().message);
        }
    };
    return app.add_option_function<std::vector<std::string>>(name, store, help)
        ->delimiter(',')
        ->allow_extra_args(false);
}

template <class Target>
CLI::Option* add_place_option(CLI::App& app, Target& target, const std::string& help) {
    return add_parsed_option(app, "--at", target, parse_place, help)->type_name("X,Z");
}

inline CLI::Option* add_megabytes_option(CLI::App& app, const std::string& name, int64_t& bytes,
                                         const std::string& help) {
    const auto store = [&bytes](int megabytes) { bytes = int64_t{megabytes} << 20; };
    return app.add_option_function<int>(name, store, fmt::format("{} (default: {})", help, bytes >> 20))
        ->check(CLI::Range(0, 1 << 24).description(""))
        ->type_name("MB");
}

}  // namespace fellwalk
