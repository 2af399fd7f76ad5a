#include "net/secure/handshake.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace fellwalk {
namespace {

constexpr long max_certificate_bytes = 2048;

// TLS carries a key only inside a certificate. Nothing else in this one is ever read.
std::unique_ptr<X509, decltype(&X509_free)> certificate_for(const Identity& identity) {
    std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
    X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
    X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 0);
    X509_set_pubkey(certificate.get(), identity.private_key());
    X509_sign(certificate.get(), identity.private_key(), nullptr);
    return certificate;
}

SessionKey export_key(SSL* tls, std::string_view label) {
    SessionKey key{};
    SSL_export_keying_material(tls, key.data(), key.size(), label.data(), label.size(), nullptr, 0, 0);
    return key;
}

}  // namespace

HandshakeContext::HandshakeContext(const Identity& identity, Side side)
    : context_(SSL_CTX_new(TLS_method()), SSL_CTX_free), side_(side) {
    SSL_CTX* context = context_.get();
    SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
    SSL_CTX_set1_sigalgs_list(context, "ed25519");
    SSL_CTX_set1_groups_list(context, "X25519");
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_max_cert_list(context, max_certificate_bytes);
    SSL_CTX_clear_options(context, SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
    SSL_CTX_use_certificate(context, certificate_for(identity).get());
    SSL_CTX_use_PrivateKey(context, identity.private_key());
    // There is no authority to vouch for a certificate. TLS still checks that the peer holds the key inside it.
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
    SSL_CTX_set_cert_verify_callback(
        context, [](X509_STORE_CTX*, void*) { return 1; }, nullptr);
}

Handshake::Handshake(const HandshakeContext& context) : tls_(SSL_new(context.context_.get()), SSL_free) {
    SSL_set_bio(tls_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    context.side_ == Side::client ? SSL_set_connect_state(tls_.get()) : SSL_set_accept_state(tls_.get());
}

Result<Bytes> Handshake::advance(ByteSpan received) {
    ERR_clear_error();
    BIO_write(SSL_get_rbio(tls_.get()), received.data(), int(received.size()));
    const int status = SSL_do_handshake(tls_.get());
    if (status != 1 && SSL_get_error(tls_.get(), status) != SSL_ERROR_WANT_READ) return fail("the handshake failed");
    Bytes reply(BIO_ctrl_pending(SSL_get_wbio(tls_.get())));
    BIO_read(SSL_get_wbio(tls_.get()), reply.data(), int(reply.size()));
    return reply;
}

std::optional<SessionKeys> Handshake::keys() const {
    SSL* tls = tls_.get();
    if (SSL_is_init_finished(tls) == 0) return std::nullopt;
    SessionKeys keys{export_key(tls, "EXPERIMENTAL fellwalk to server"),
                     export_key(tls, "EXPERIMENTAL fellwalk to client"),
                     PublicKey::of(X509_get0_pubkey(SSL_get0_peer_certificate(tls)))};
    if (SSL_is_server(tls) != 0) std::swap(keys.sending, keys.receiving);
    return keys;
}

}  // namespace fellwalk
