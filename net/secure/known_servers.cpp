#include "net/secure/known_servers.hpp"

#include <fstream>

#include "world/base/files.hpp"

namespace fellwalk {

Result<> check_known_server(const std::filesystem::path& folder, const Address& server, const PublicKey& key) {
    const std::filesystem::path file = folder / fmt::format("{}_{}", server.host, server.port);
    std::string remembered;
    if (!(std::ifstream(file) >> remembered)) return write_file(file, key.text() + "\n");
    if (PublicKey::parse(remembered).value_or(PublicKey{}) == key) return {};
    return fail("the key of {} has changed, so this may be another server. If you trust its new key, {}, delete {}",
                server.text(), key.text(), file.string());
}

}  // namespace fellwalk
