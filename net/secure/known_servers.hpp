// Trust on first use: a server's key is remembered at first contact, and a different one is refused after that.
#pragma once

#include "net/address.hpp"
#include "net/secure/identity.hpp"

namespace fellwalk {

// `folder` holds one file for each server.
Result<> check_known_server(const std::filesystem::path& folder, const Address& server, const PublicKey& key);

}  // namespace fellwalk
