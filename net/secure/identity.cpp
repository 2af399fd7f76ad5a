#include "net/secure/identity.hpp"

#include <fmt/format.h>
#include <openssl/pem.h>

#include "world/base/files.hpp"
#include "world/base/user_folders.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;
using Bio = std::unique_ptr<BIO, decltype(&BIO_free)>;

constexpr size_t max_key_file_bytes = 16 << 10;

std::string pem_of(const Identity& identity) {
    const Bio memory(BIO_new(BIO_s_mem()), BIO_free);
    PEM_write_bio_PrivateKey(memory.get(), identity.private_key(), nullptr, nullptr, 0, nullptr, nullptr);
    char* text = nullptr;
    const long size = BIO_get_mem_data(memory.get(), &text);
    return {text, size_t(size)};
}

// The key is written inside a private folder and then linked into place. So it is never readable by others, and
// of two programs that start at once, both end up with the first one's key.
Result<> create_key_file(const fs::path& file) {
    const Identity identity = Identity::generate();
    const fs::path private_folder = file.parent_path() / ("new-" + identity.public_key().text());
    const fs::path draft = private_folder / "key";
    std::error_code error, ignored;
    fs::create_directories(private_folder, error);
    if (!error) fs::permissions(private_folder, fs::perms::owner_all, error);
    Result<> written = error ? Result<>{} : write_file(draft, pem_of(identity));
    if (!error && written) fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, error);
    if (!error && written) fs::create_hard_link(draft, file, error);
    fs::remove_all(private_folder, ignored);
    if (error && error != std::errc::file_exists)
        return fail("cannot make the key {}: {}", file.string(), error.message());
    return written;
}

}  // namespace

Result<PublicKey> PublicKey::parse(std::string_view text) {
    PublicKey key;
    size_t size = 0;
    if (OPENSSL_hexstr2buf_ex(key.bytes.data(), key.bytes.size(), &size, std::string(text).c_str(), '\0') != 1 ||
        size != key.bytes.size()) {
        return fail("\"{}\" is not a key, which is 64 hexadecimal digits", text);
    }
    return key;
}

PublicKey PublicKey::of(const EVP_PKEY* key) {
    PublicKey raw;
    size_t size = raw.bytes.size();
    EVP_PKEY_get_raw_public_key(key, raw.bytes.data(), &size);
    return raw;
}

std::string PublicKey::text() const {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

Identity::Identity(EVP_PKEY* key) : key_(key, EVP_PKEY_free) {}

Identity Identity::generate() {
    return Identity(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
}

Result<Identity> Identity::load_or_create(const fs::path& file) {
    std::error_code ignored;
    if (!fs::exists(file, ignored)) {
        if (const Result<> created = create_key_file(file); !created) return fail(created);
    }
    const Result<Bytes> pem = read_file(file, max_key_file_bytes);
    if (!pem) return fail(pem);
    const Bio memory(BIO_new_mem_buf(pem->data(), int(pem->size())), BIO_free);
    std::string no_password;
    Identity identity(memory ? PEM_read_bio_PrivateKey(memory.get(), nullptr, nullptr, no_password.data()) : nullptr);
    if (!identity.key_ || EVP_PKEY_get_id(identity.private_key()) != EVP_PKEY_ED25519) {
        return fail("{}: not an Ed25519 private key", file.string());
    }
    return identity;
}

Result<Identity> Identity::of_user() {
    return load_or_create(config_folder() / "user.key");
}

Result<Identity> Identity::of_server() {
    return load_or_create(config_folder() / "server.key");
}

}  // namespace fellwalk
