// A glTF file, parsed by tinygltf, with checked access to its data. tinygltf trusts the sizes and indices that a file
// gives, so nothing else reads its buffers.
#pragma once

#include <glm/vec4.hpp>
#include <tiny_gltf.h>

#include "world/models/gltf_reading.hpp"

namespace fellwalk {

template <class T>
Result<const T*> find_item(const std::vector<T>& items, int index, std::string_view kind) {
    if (index < 0 || size_t(index) >= items.size()) return fail("uses {} {}, which is missing", kind, index);
    return &items[index];
}

class GltfDocument {
public:
    static Result<GltfDocument> parse(ByteSpan file, const GltfAccess& access);

    const tinygltf::Model& contents() const { return contents_; }

    // The elements of an accessor. Components that it lacks are those of (0, 0, 0, 1).
    Result<std::vector<glm::vec4>> vectors(int accessor) const;
    Result<std::vector<uint32_t>> indices(int accessor) const;

    // Still encoded.
    Result<ByteSpan> image_file(int image) const;
    std::string image_name(int image) const;

private:
    Result<ByteSpan> view_bytes(int view) const;

    tinygltf::Model contents_;
    std::map<size_t, Error> unread_images_;  // An image that is never used may be missing.
};

}  // namespace fellwalk
