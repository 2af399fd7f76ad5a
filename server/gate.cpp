#include "server/gate.hpp"

namespace fellwalk {
namespace {

constexpr int free_guesses = 5;
constexpr double guess_pause_s = 10, forgive_after_s = 600;

}  // namespace

void Gate::follow(Admission admission) {
    const HouseRules &before = admission_.rules, &after = admission.rules;
    if (after.password != before.password) rules_.password = after.password;
    if (after.max_players != before.max_players) rules_.max_players = after.max_players;
    if (after.greeting != before.greeting) rules_.greeting = after.greeting;
    admission_ = std::move(admission);
}

bool Gate::is_editor(const PublicKey& key) const {
    return std::ranges::count(admission_.editors, key) > 0;
}

std::optional<Failure> Gate::find_expulsion(const Caller& caller) const {
    const auto found = std::ranges::find(admission_.expulsions, caller.key, &Expulsion::key);
    if (found == admission_.expulsions.end() || is_editor(caller.key)) return std::nullopt;
    const std::string why = found->reason.empty() ? "" : ": " + found->reason;
    if (found->is_ban) return Failure{"you are banned from this server" + why, Refusal::banned};
    if (found->time_ms < caller.connected_ms) return std::nullopt;
    return Failure{"you were kicked from this server" + why, Refusal::kicked};
}

std::optional<ServerMessage> Gate::judge(const Caller& caller, const Hello& hello, size_t players, double time_s) {
    if (const Result<std::string> name = check_player_name(hello.name); !name && !hello.name.empty())
        return Failure{name.error().message, Refusal::bad_name};
    if (is_editor(caller.key)) return std::nullopt;
    if (std::optional<Failure> expelled = find_expulsion(caller)) return std::move(*expelled);
    if (rules_.password) {
        if (!hello.proof) return Challenge{rules_.password->salt};
        if (std::optional<Failure> wrong = check_proof(*rules_.password, *hello.proof, caller.address, time_s))
            return std::move(*wrong);
    }
    const size_t cap = std::min(room_, size_t(rules_.max_players));
    if (!hello.is_player || players < cap) return std::nullopt;
    return Failure{fmt::format("the server is full: it takes {} player{}", cap, cap == 1 ? "" : "s"), Refusal::full};
}

std::optional<Failure> Gate::check_proof(const PasswordHash& password, const Hash& proof, uint32_t address,
                                         double time_s) {
    std::erase_if(guesses_, [&](const auto& entry) { return time_s - entry.second.latest_s > forgive_after_s; });
    Guesses& guesses = guesses_[address];
    if (guesses.wrong >= free_guesses && time_s - guesses.latest_s < guess_pause_s)
        return Failure{fmt::format("too many wrong passwords: wait {} seconds", guess_pause_s),
                       Refusal::wrong_password};
    if (password.accepts(proof)) return std::nullopt;
    guesses = {guesses.wrong + 1, time_s};
    return Failure{"the password is wrong", Refusal::wrong_password};
}

}  // namespace fellwalk
