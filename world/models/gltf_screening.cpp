#include "world/models/gltf_screening.hpp"

#include <nlohmann/json.hpp>

#include "world/models/gltf_reading.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

using Json = nlohmann::json;

constexpr size_t header_bytes = 12, chunk_header_bytes = 8;

size_t word_at(ByteSpan bytes, size_t at) {
    return bytes[at] | size_t{bytes[at + 1]} << 8U | size_t{bytes[at + 2]} << 16U | size_t{bytes[at + 3]} << 24U;
}

Result<ByteSpan> json_chunk(ByteSpan glb) {
    if (glb.size() < header_bytes + chunk_header_bytes || word_at(glb, 8) > glb.size()) return fail("is cut short");
    if (word_at(glb, 4) != 2) return fail("is glTF version {}, and only version 2 is read", word_at(glb, 4));
    const size_t length = word_at(glb, 8);
    size_t end = header_bytes;
    while (end + chunk_header_bytes <= length) end += chunk_header_bytes + word_at(glb, end);
    if (end != length || end == header_bytes) return fail("its chunks do not add up to its length");
    return glb.subspan(header_bytes + chunk_header_bytes, word_at(glb, header_bytes));
}

bool nests_within(const Json& value, int depth) {
    if (!value.is_structured()) return true;
    return depth > 0 &&
           std::all_of(value.begin(), value.end(), [&](const Json& inner) { return nests_within(inner, depth - 1); });
}

bool lacks_uri(const Json& buffer) {
    const auto uri = buffer.find("uri");
    return uri == buffer.end() || !uri->is_string() || uri->get_ref<const std::string&>().empty();
}

Result<> screen_json(ByteSpan text) {
    // One of these comes before every value, so they bound what parsing allocates.
    const auto values = std::ranges::count_if(text, [](uint8_t c) { return c == ',' || c == '[' || c == '{'; });
    if (size_t(values) > max_gltf_values) return fail("its JSON has more than the limit of {} values", max_gltf_values);

    const Json root = Json::parse(text.begin(), text.end(), nullptr, false);
    if (!root.is_object()) return fail("is not a glTF file, or its JSON is damaged");
    if (!nests_within(root, max_gltf_depth)) return fail("its JSON nests deeper than the limit of {}", max_gltf_depth);
    if (std::any_of(root.begin(), root.end(), [](const Json& list) { return list.size() > max_gltf_list; })) {
        return fail("its JSON has a list of more than the limit of {} things", max_gltf_list);
    }
    const auto buffers = root.find("buffers");
    if (buffers != root.end() && std::count_if(buffers->begin(), buffers->end(), lacks_uri) > 1) {
        return fail("has more than one buffer without a URI");
    }
    return {};
}

}  // namespace

bool is_glb(ByteSpan file) {
    constexpr std::string_view magic = "glTF";
    return file.size() >= magic.size() && std::equal(magic.begin(), magic.end(), file.begin());
}

Result<> screen_gltf(ByteSpan file) {
    return is_glb(file) ? json_chunk(file).and_then(screen_json) : screen_json(file);
}

}  // namespace fellwalk
