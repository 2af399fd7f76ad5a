// Decides who may join, and who may stay.
#pragma once

#include "net/messages.hpp"
#include "server/store/players_table.hpp"

namespace fellwalk {

// What the world file says about it.
struct Admission {
    std::vector<PublicKey> editors;
    std::vector<Expulsion> expulsions;
    HouseRules rules;

    bool operator==(const Admission&) const = default;
};

struct Caller {
    PublicKey key;
    uint32_t address = 0;
    int64_t connected_ms = 0;  // Since 1970.
};

class Gate {
public:
    // `rules` hold for this run, each until it is amended or the file's changes from `stored`. `room` is the most
    // players that the socket has places for.
    Gate(HouseRules stored, HouseRules rules, size_t room)
        : admission_{.rules = std::move(stored)}, rules_(std::move(rules)), room_(room) {}

    void follow(Admission admission);
    void amend(const SetRules& change) { rules_ = amended(rules_, change).value_or(rules_); }

    const HouseRules& rules() const { return rules_; }
    bool is_editor(const PublicKey& key) const;

    // Nothing unless they are banned, or were kicked after they connected.
    std::optional<Failure> find_expulsion(const Caller& caller) const;

    // What to answer in place of a Welcome, if anything: a Challenge or a Failure.
    std::optional<ServerMessage> judge(const Caller& caller, const Hello& hello, size_t players, double time_s);

private:
    struct Guesses {
        int wrong = 0;
        double latest_s = 0;
    };

    std::optional<Failure> check_proof(const PasswordHash& password, const Hash& proof, uint32_t address,
                                       double time_s);

    Admission admission_;
    HouseRules rules_;
    size_t room_;
    std::unordered_map<uint32_t, Guesses> guesses_;  // By address.
};

}  // namespace fellwalk
