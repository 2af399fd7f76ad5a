#include "world/edit/names.hpp"

#include <charconv>

#include "world/base/text.hpp"

namespace fellwalk {
namespace {

constexpr size_t longest_listing = 300;

// `number_of` gives an entry's number.
template <class Entry, class NumberOf>
Result<int> find_entry(std::string_view what, const Label& label, const std::vector<Entry>& entries,
                       NumberOf number_of) {
    for (const Entry& entry : entries) {
        const std::string* name = std::get_if<std::string>(&label);
        if (name != nullptr ? lower_case(*name) == lower_case(entry.name) : std::get<int>(label) == number_of(entry))
            return number_of(entry);
    }
    std::string known = entries.empty() ? "none" : "";
    size_t listed = 0;
    for (; listed < entries.size() && known.size() < longest_listing; ++listed)
        known += fmt::format("{}{} ({})", listed > 0 ? ", " : "", entries[listed].name, number_of(entries[listed]));
    if (listed < entries.size()) known += fmt::format(", and {} more", entries.size() - listed);
    return fail("there is no {} \"{}\"; the world has {}", what, text_of(label), known);
}

}  // namespace

Result<Label> parse_label(std::string_view text) {
    if (text.empty() || text.size() > max_label_bytes)
        return fail("a name has {} bytes, and must have from 1 to {}", text.size(), max_label_bytes);
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? Label(number) : Label(std::string(text));
}

std::string text_of(const Label& label) {
    return std::visit([](const auto& value) { return fmt::format("{}", value); }, label);
}

Result<int> find_material(const Label& label, const Outdoors& outdoors) {
    return find_entry("material", label, outdoors.materials,
                      [&](const TerrainMaterial& material) { return int(&material - outdoors.materials.data()); });
}

Result<uint16_t> find_object_id(const Label& label, const Outdoors& outdoors) {
    if (const int* id = std::get_if<int>(&label)) {
        return check_range("the object's id", *id, 1, std::numeric_limits<uint16_t>::max(), "").map([&] {
            return uint16_t(*id);
        });
    }
    return find_entry("kind of object", label, outdoors.catalogue, [](const ObjectKind& kind) { return int{kind.id}; })
        .map([](int id) { return uint16_t(id); });
}

}  // namespace fellwalk
