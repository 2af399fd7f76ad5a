// Carries out commands on a world file, for the server and for the tool alike.
#pragma once

#include "server/store/world_file.hpp"

namespace fellwalk {

enum class Access {
    network,  // Only the world's editors get any answer.
    file      // Whoever can write the file can also manage its editors, so that a lost key locks nobody out.
};

// One transaction, which is on disk before this returns.
Result<Outcome> execute(WorldFile& world, const PublicKey& user, Access access, const Command& command);

}  // namespace fellwalk
