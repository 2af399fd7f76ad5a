// A server's own thread. It owns the socket and the clients, and never waits for a tile or the disk. loop.cpp is the
// round of work, and loop_clients.cpp is how clients come, speak and go.
#pragma once

#include "server/client.hpp"
#include "server/edit_service.hpp"
#include "server/gathering.hpp"
#include "server/load_meter.hpp"
#include "server/server.hpp"
#include "server/whereabouts.hpp"

namespace fellwalk {

class Server::Loop {
public:
    // A connection to the world for each thread.
    struct Files {
        std::unique_ptr<WorldFile> editing;
        std::vector<std::unique_ptr<WorldFile>> loading;
        std::unique_ptr<Database> errands;
    };

    Loop(std::unique_ptr<Host> host, Files files, Gate gate, const ServerSettings& settings);
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    const TileService& tiles() const { return tiles_; }

    void step();

private:
    void handle(const NewRevision& event);
    void handle(const Admission& event);
    void handle(FinishedCommand& event);
    void mark_present(std::vector<KnownPlayer>& players) const;

    // False if the client is to be dropped.
    bool serve(PeerId peer, Client& client);
    Result<> walk(PeerId peer, Client::Walker& walker);
    void remember(const Client& client);
    void remember_all();

    void handle(PeerId peer, const Connected& event);
    void handle(PeerId peer, const Parted& event);
    void handle(PeerId peer, const Received& event);

    // Each of these returns false if the client has broken the protocol.
    bool accept(PeerId peer, Client& client, const Hello& hello);
    static bool accept(PeerId peer, Client& client, const Teleport& request);
    static bool accept(PeerId peer, Client& client, const Inputs& inputs);
    bool accept(PeerId peer, Client& client, const TileRequests& message) const;
    static bool accept(PeerId peer, Client& client, const TileReleases& message);
    static bool accept(PeerId peer, Client& client, const AssetRequest& request);
    bool accept(PeerId peer, Client& client, const Say& say);
    bool accept(PeerId peer, Client& client, CommandRequest& request);

    void update_rights(PeerId peer, Client& client);
    void admit(PeerId peer, Client& client, std::optional<SavedPlayer> saved);
    void dismiss(PeerId peer, Client& client, const Failure& failure);
    void drop(PeerId peer, Parting reason);
    void release(Client& client);

    std::unique_ptr<Host> host_;
    WorldInfo world_;
    Outdoors outdoors_;
    bool allow_flight_;
    Gate gate_;
    TileService tiles_;
    EditService edits_;
    Clerk clerk_;
    Whereabouts whereabouts_{clerk_};
    Gathering gathering_{*host_};
    Crowd crowd_;
    LoadMeter meter_;
    std::unordered_map<PeerId, Client> clients_;
    size_t players_awaited_ = 0;
    bool has_work_waiting_ = false;  // On another thread, whose results should be picked up promptly.
    double time_s_ = 0, remembered_s_ = 0;
};

}  // namespace fellwalk
