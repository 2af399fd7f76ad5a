#include "world/models/gltf_document.hpp"

#include <cstring>
#include <optional>

#include "world/models/gltf_screening.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

struct Loading {
    const GltfAccess& access;
    const tinygltf::Model& so_far;
    std::map<size_t, Error> failures;  // By the number of images before each, which is its index if it is an image.
    std::optional<Error> last_failure;
};

bool read_named_file(Bytes* bytes, std::string* /*error*/, const std::string& name, void* context) {
    Loading& loading = *static_cast<Loading*>(context);
    Result<Bytes> file = loading.access.read_file(name);
    if (file) {
        *bytes = std::move(*file);
    } else {
        loading.last_failure = loading.failures[loading.so_far.images.size()] = file.error();
    }
    return file.has_value();
}

bool keep_image_file(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                     int /*width*/, int /*height*/, const uint8_t* bytes, int size, void* /*context*/) {
    // Bytes from a buffer view have had no check of their bounds yet.
    if (image->bufferView == -1) image->image.assign(bytes, bytes + size);
    return true;
}

// Short, and safe to print: the text may quote the file.
std::string printable_line(std::string_view text) {
    std::string line(text.substr(0, std::min<size_t>(text.find('\n'), 160)));
    std::ranges::replace_if(
        line, [](uint8_t c) { return c < ' ' || c > '~'; }, '?');
    return line;
}

Result<> check_extensions(const tinygltf::Model& contents) {
    for (const std::string& name : contents.extensionsRequired) {
        if (name != "KHR_texture_transform" && name != "KHR_mesh_quantization" && !name.starts_with("KHR_materials_")) {
            return fail("needs the extension {}; export it without that", printable_line(name));
        }
    }
    return {};
}

template <class T>
double read_number(const uint8_t* bytes, bool normalised) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    if (!normalised || std::is_floating_point_v<T>) return value;
    return std::max(double(value) / std::numeric_limits<T>::max(), -1.0);
}

using NumberReader = double (*)(const uint8_t*, bool);

NumberReader number_reader(int component_type) {
    switch (component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return read_number<int8_t>;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return read_number<uint8_t>;
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return read_number<int16_t>;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return read_number<uint16_t>;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return read_number<uint32_t>;
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return read_number<float>;
        default:
            return nullptr;
    }
}

}  // namespace

Result<GltfDocument> GltfDocument::parse(ByteSpan file, const GltfAccess& access) {
    if (const Result<> screened = screen_gltf(file); !screened) return fail(screened);

    GltfDocument document;
    Loading loading{access, document.contents_};
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(keep_image_file, nullptr);
    parser.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                           .ExpandFilePath = [](const std::string& name, void*) { return name; },
                           .ReadWholeFile = read_named_file,
                           .user_data = &loading});
    std::string error, warning;
    bool parsed = false;
    try {
        const auto size = unsigned(file.size());
        parsed = is_glb(file) ? parser.LoadBinaryFromMemory(&document.contents_, &error, &warning, file.data(), size)
                              : parser.LoadASCIIFromString(&document.contents_, &error, &warning,
                                                           reinterpret_cast<const char*>(file.data()), size, "");
    } catch (const std::exception& exception) {
        error = exception.what();
    }
    // An extension that we lack is the likely cause of any other trouble.
    if (const Result<> known = check_extensions(document.contents_); !known) return fail(known);
    if (!parsed && loading.last_failure) return tl::unexpected(*loading.last_failure);
    if (!parsed) return fail("is not valid glTF ({})", printable_line(error));
    document.unread_images_ = std::move(loading.failures);
    return document;
}

Result<ByteSpan> GltfDocument::view_bytes(int view) const {
    const Result<const tinygltf::BufferView*> found = find_item(contents_.bufferViews, view, "buffer view");
    if (!found) return fail(found);
    const size_t offset = (*found)->byteOffset, length = (*found)->byteLength;
    const Result<const tinygltf::Buffer*> buffer = find_item(contents_.buffers, (*found)->buffer, "buffer");
    if (!buffer) return fail(buffer);
    const ByteSpan data = (*buffer)->data;
    if (offset > data.size() || length > data.size() - offset) return fail("buffer view {} overruns its buffer", view);
    return data.subspan(offset, length);
}

Result<std::vector<glm::vec4>> GltfDocument::vectors(int accessor) const {
    const Result<const tinygltf::Accessor*> found = find_item(contents_.accessors, accessor, "accessor");
    if (!found) return fail(found);
    const tinygltf::Accessor& layout = **found;
    if (layout.sparse.isSparse) return fail("accessor {} is sparse; export it without sparse accessors", accessor);
    if (layout.count > max_model_vertices) return too_many_triangles();
    const Result<ByteSpan> bytes = view_bytes(layout.bufferView);
    if (!bytes) return fail(bytes);

    const NumberReader read = number_reader(layout.componentType);
    const int components = tinygltf::GetNumComponentsInType(layout.type);
    const int stride = layout.ByteStride(contents_.bufferViews[layout.bufferView]);
    if (read == nullptr || components < 1 || components > 4 || stride < 1) {
        return fail("accessor {} has the wrong type or stride", accessor);
    }
    const size_t component_bytes = tinygltf::GetComponentSizeInBytes(layout.componentType);
    if (layout.count == 0 || layout.byteOffset > bytes->size() ||
        (layout.count - 1) * stride + components * component_bytes > bytes->size() - layout.byteOffset) {
        return fail("accessor {} is empty or overruns its buffer view", accessor);
    }

    std::vector<glm::vec4> values(layout.count, {0, 0, 0, 1});
    for (size_t at = 0; at < values.size(); ++at) {
        const uint8_t* element = bytes->data() + layout.byteOffset + at * stride;
        for (int component = 0; component < components; ++component) {
            values[at][component] = float(read(element + component * component_bytes, layout.normalized));
        }
    }
    return values;
}

Result<std::vector<uint32_t>> GltfDocument::indices(int accessor) const {
    static_assert(max_model_vertices < 1 << std::numeric_limits<float>::digits, "every index is exact as a float");
    const Result<std::vector<glm::vec4>> values = vectors(accessor);
    if (!values) return fail(values);
    std::vector<uint32_t> result;
    result.reserve(values->size());
    for (const glm::vec4& value : *values) {
        const Result<> valid = check_range("an index", value.x, 0, max_model_vertices, "");
        if (!valid) return fail(valid);
        result.push_back(uint32_t(value.x));
    }
    return result;
}

Result<ByteSpan> GltfDocument::image_file(int image) const {
    const Result<const tinygltf::Image*> found = find_item(contents_.images, image, "image");
    if (!found) return fail(found);
    if ((*found)->bufferView != -1) return view_bytes((*found)->bufferView);
    const auto unread = unread_images_.find(image);
    if (unread != unread_images_.end()) return tl::unexpected(unread->second);
    return ByteSpan((*found)->image);
}

std::string GltfDocument::image_name(int image) const {
    const Result<const tinygltf::Image*> found = find_item(contents_.images, image, "image");
    const bool was_read_from_file = found && !(*found)->uri.empty() && !unread_images_.contains(image);
    return was_read_from_file ? printable_line((*found)->uri) : fmt::format("image {}", image);
}

}  // namespace fellwalk
