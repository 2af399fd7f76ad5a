// Materials and kinds of object, as edits name them. An edit is written before its world is known, so it carries the
// name, and the world looks that up when it applies the edit.
#pragma once

#include "world/base/result.hpp"
#include "world/base/serialize.hpp"
#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

constexpr size_t max_label_bytes = 64;

// A number, or a name in any case.
using Label = std::variant<int, std::string>;

// Digits make a number, and anything else a name.
Result<Label> parse_label(std::string_view text);
std::string text_of(const Label& label);

Result<int> find_material(const Label& label, const Outdoors& outdoors);

// A number need not be in the catalogue: its model can come later, and a marker shows until then.
Result<uint16_t> find_object_id(const Label& label, const Outdoors& outdoors);

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Label& label) {
    bool is_name = std::holds_alternative<std::string>(label);
    if (!stream.integer(is_name)) return false;
    if constexpr (Stream::reads) label = is_name ? Label(std::string()) : Label(0);
    return is_name ? stream.bytes(std::get<std::string>(label), max_label_bytes) : stream.integer(std::get<int>(label));
}

}  // namespace fellwalk
