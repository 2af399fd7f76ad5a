// The command-line options for a password and for a world's rules, which several programs share.
#pragma once

#include "net/commands.hpp"
#include "server/options.hpp"
#include "world/base/files.hpp"

namespace fellwalk {

// `take` gets the password, from --password or from the first line of --password-file.
inline void add_password_options(CLI::App& app, const std::function<void(const std::string&)>& take) {
    const auto store = [take](const std::string& password) {
        if (password.empty()) throw CLI::ValidationError("a password cannot be empty");
        take(password);
    };
    const auto read = [store](const std::string& file) {
        const Result<std::string> text = read_text_file(file, 4'096);
        if (!text) throw CLI::ValidationError("--password-file", text.error().message);
        store(text->substr(0, text->find('\n')));
    };
    app.add_option_function<std::string>("--password", store, "The server's password");
    app.add_option_function<std::string>("--password-file", read, "The same, kept out of the list of processes")
        ->type_name("FILE")
        ->excludes("--password");
}

inline void add_rule_options(CLI::App& app, SetRules& rules) {
    add_password_options(app, [&rules](const std::string& password) { rules.password = PasswordHash::of(password); });
    app.add_flag("--no-password", rules.clears_password, "Let anyone join")->excludes("--password", "--password-file");
    app.add_option("--max-players", rules.max_players, "Editors may join even a full server")
        ->check(CLI::Range(1, greatest_max_players).description(""))
        ->type_name("N");
    const auto greet = [&rules](const std::string& text) {
        if (text.size() > max_text_bytes)
            throw CLI::ValidationError("--greeting", fmt::format("may have {} bytes", max_text_bytes));
        rules.sets_greeting = true;
        rules.greeting = text;
    };
    app.add_option_function<std::string>("--greeting", greet, "A line for each player who joins");
}

}  // namespace fellwalk
