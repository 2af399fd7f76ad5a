#include "world/packing/compression.hpp"

#include <zstd.h>

#include <memory>

namespace fellwalk {

Bytes compress(ByteSpan data, Redundancy redundancy) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    const bool skewed = redundancy == Redundancy::skewed;
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, skewed ? 1 : 9);
    // A short match in noise costs more bits than the bytes that it stands for.
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, skewed ? 7 : 6);
    Bytes frame(ZSTD_compressBound(data.size()));
    frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), data.data(), data.size()));
    return frame;
}

std::optional<Bytes> decompress(ByteSpan frame, size_t max_bytes) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > max_bytes) return std::nullopt;  // Its codes for "unknown" and "error" are huge too.
    Bytes data(size);
    if (ZSTD_decompressDCtx(context.get(), data.data(), data.size(), frame.data(), frame.size()) != size) {
        return std::nullopt;
    }
    return data;
}

}  // namespace fellwalk
