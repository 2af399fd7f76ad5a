#include "tools/bots/swarm.hpp"

#include <thread>

#include "server/program.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr int bots_per_socket = 64;
constexpr double round_s = 0.005;
constexpr double patience_s = 15;  // For one more to join.

struct Batch {
    std::unique_ptr<Host> host;
    std::deque<Bot> bots;  // In the order of their peers.
};

class Swarm {
public:
    explicit Swarm(const SwarmSettings& settings)
        : settings_(settings),
          tally_{.players = settings.players},
          batches_((settings.players + bots_per_socket - 1) / bots_per_socket) {}

    Result<Tally> run() {
        if (const Result<> joined = join(); !joined) return fail(joined);
        for_each_bot([&](Bot& bot) { bot.start_measuring(now_s()); });
        fmt::print(stderr, "{} of {} players joined in {:.1f} s\n", tally_.connected, tally_.players,
                   tally_.seconds_to_join);
        const Bot& first = batches_.front().bots.front();
        if (!settings_.habits.gathers && first.is_walking() && !first.may_teleport())
            fmt::print(stderr, "They spread out on foot, since the server was not started with --allow-flight\n");
        for (const double end_s = now_s() + settings_.seconds;
             now_s() < end_s && tally_.connected > tally_.dropped && !interrupted();)
            play_round();
        for_each_bot([time_s = now_s()](Bot& bot) { bot.stop_measuring(time_s); });
        return tally_;
    }

private:
    template <class Visit>
    void for_each_bot(Visit visit) {
        for (Batch& batch : batches_) std::ranges::for_each(batch.bots, visit);
    }

    int count_joining() {
        int count = 0;
        for_each_bot([&](const Bot& bot) { count += int(bot.is_joining()); });
        return count;
    }

    Result<> dial_batch() {
        const int first = int(dialled_) * bots_per_socket;
        std::vector<Identity> identities;
        std::generate_n(std::back_inserter(identities), std::min(bots_per_socket, settings_.players - first),
                        Identity::generate);
        return Host::dial_many(settings_.server, identities).map([&](std::unique_ptr<Host> host) {
            Batch& batch = batches_[dialled_++];
            batch.host = std::move(host);
            for (PeerId peer = 1; peer <= identities.size(); ++peer)
                batch.bots.emplace_back(*batch.host, peer, first + int(peer), settings_.habits, tally_);
        });
    }

    Result<> join() {
        // Nothing is sent before the first round, so those that join at once really do.
        do {
            if (const Result<> dialled = dial_batch(); !dialled) return dialled;
        } while (settings_.joins_at_once && dialled_ < batches_.size());

        const double began_s = now_s();
        for (double progress_s = began_s; now_s() - progress_s < patience_s && !interrupted();) {
            const int joining = count_joining();
            if (joining == 0 && (dialled_ == batches_.size() || tally_.connected == 0)) break;
            if (joining < bots_per_socket / 2 && dialled_ < batches_.size()) {
                if (const Result<> dialled = dial_batch(); !dialled) return dialled;
            }
            const int connected = tally_.connected;
            play_round();
            if (tally_.connected > connected) progress_s = now_s();
        }
        tally_.seconds_to_join = now_s() - began_s;
        for_each_bot([&](Bot& bot) {
            if (bot.is_joining()) bot.give_up("no answer from " + settings_.server.text(), now_s());
        });
        return {};
    }

    void play_round() {
        const double began_s = now_s();
        for (Batch& batch : std::span(batches_).first(dialled_)) {
            const std::vector<HostEvent> events = batch.host->poll(0);
            const double time_s = now_s();
            for (const HostEvent& event : events) handle(batch.bots[event.peer - 1], event, time_s);
            for (Bot& bot : batch.bots) bot.act(time_s);
            batch.host->flush();
        }
        std::this_thread::sleep_for(std::chrono::duration<double>(began_s + round_s - now_s()));
    }

    void handle(Bot& bot, const HostEvent& event, double time_s) {
        if (std::holds_alternative<Connected>(event.what)) return bot.say_hello();
        const auto* received = std::get_if<Received>(&event.what);
        if (received == nullptr) return bot.give_up("lost the connection to " + settings_.server.text(), time_s);
        const std::optional<ServerMessage> message = decode_server_message(received->message);
        if (!message) return bot.give_up("the server sent a message that does not parse", time_s);
        if (const auto* challenge = std::get_if<Challenge>(&*message)) {
            if (settings_.password.empty()) return bot.give_up("the server needs a password", time_s);
            if (!proof_) proof_ = prove_password(settings_.password, challenge->salt);
            return bot.say_hello(proof_);
        }
        bot.receive(*message, time_s);
        if (settings_.joins_at_once) bot.start_measuring(time_s);
    }

    const SwarmSettings& settings_;
    Tally tally_;
    std::vector<Batch> batches_;
    size_t dialled_ = 0;
    std::optional<Hash> proof_;
};

}  // namespace

Result<Tally> run_swarm(const SwarmSettings& settings) {
    return Swarm(settings).run();
}

}  // namespace fellwalk
