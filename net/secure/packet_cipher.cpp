#include "net/secure/packet_cipher.hpp"

#include <openssl/evp.h>

namespace fellwalk {
namespace {

std::array<uint8_t, 12> nonce_of(Channel channel, const uint8_t* counter) {
    std::array<uint8_t, 12> nonce{uint8_t(channel)};
    std::copy_n(counter, PacketCipher::counter_bytes, nonce.end() - PacketCipher::counter_bytes);
    return nonce;
}

}  // namespace

PacketCipher::PacketCipher(const SessionKeys& keys)
    : sealing_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free), opening_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
    EVP_EncryptInit_ex(sealing_.get(), EVP_chacha20_poly1305(), nullptr, keys.sending.data(), nullptr);
    EVP_DecryptInit_ex(opening_.get(), EVP_chacha20_poly1305(), nullptr, keys.receiving.data(), nullptr);
}

Bytes PacketCipher::seal(Channel channel, ByteSpan plain) {
    Bytes sealed(plain.size() + overhead_bytes);
    const uint64_t counter = next_sent_[size_t(channel)]++;
    for (size_t byte = 0; byte < counter_bytes; ++byte) sealed[byte] = uint8_t(counter >> (8 * byte));
    uint8_t* tag = sealed.data() + counter_bytes + plain.size();
    int size = 0;
    EVP_EncryptInit_ex(sealing_.get(), nullptr, nullptr, nullptr, nonce_of(channel, sealed.data()).data());
    EVP_EncryptUpdate(sealing_.get(), sealed.data() + counter_bytes, &size, plain.data(), int(plain.size()));
    EVP_EncryptFinal_ex(sealing_.get(), tag, &size);
    EVP_CIPHER_CTX_ctrl(sealing_.get(), EVP_CTRL_AEAD_GET_TAG, tag_bytes, tag);
    return sealed;
}

std::optional<Bytes> PacketCipher::open(Channel channel, ByteSpan sealed) {
    if (sealed.size() <= overhead_bytes) return std::nullopt;
    Bytes plain(sealed.size() - overhead_bytes);
    std::array<uint8_t, tag_bytes> tag{};
    std::ranges::copy(sealed.last(tag_bytes), tag.begin());
    int size = 0;
    EVP_DecryptInit_ex(opening_.get(), nullptr, nullptr, nullptr, nonce_of(channel, sealed.data()).data());
    EVP_CIPHER_CTX_ctrl(opening_.get(), EVP_CTRL_AEAD_SET_TAG, tag_bytes, tag.data());
    EVP_DecryptUpdate(opening_.get(), plain.data(), &size, sealed.data() + counter_bytes, int(plain.size()));
    if (EVP_DecryptFinal_ex(opening_.get(), plain.data() + size, &size) != 1) return std::nullopt;

    uint64_t counter = 0;
    for (size_t byte = 0; byte < counter_bytes; ++byte) counter |= uint64_t(sealed[byte]) << (8 * byte);
    uint64_t& next = next_received_[size_t(channel)];
    if (channel == Channel::live ? counter < next : counter != next) return std::nullopt;
    next = counter + 1;
    return plain;
}

}  // namespace fellwalk
