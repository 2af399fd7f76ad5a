#include "world/outdoors/outdoors_format.hpp"

#include <fmt/format.h>

namespace fellwalk {
namespace {

constexpr size_t max_name_letters = 40, max_changes_described = 6;
constexpr double max_day_minutes = 525'600;

// Names are typed on command lines, where a number means an id.
Result<> check_name(const std::string& name) {
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto is_allowed = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_'; };
    if (!name.empty() && name.size() <= max_name_letters && is_letter(name[0]) && std::ranges::all_of(name, is_allowed))
        return {};
    return fail("a name starts with a letter, and has at most {} small letters, digits, - and _", max_name_letters);
}

Result<> check_entry(const TerrainMaterial& material) {
    return first_failure({check_name(material.name), check_range("the repeat", material.repeat_m, 0.1, 1'000),
                          check_range("the mottle", material.mottle, 0, 1, ""),
                          check_range("the grass", material.grass, 0, 1, "")});
}

Result<> check_entry(const ObjectKind& kind) {
    return first_failure({check_name(kind.name), check_range("the id", kind.id, 1, 65'535, ""),
                          check_range("the collider's radius", kind.collider.radius_m, 0, max_collider.radius_m),
                          check_range("the collider's height", kind.collider.height_m, 0, max_collider.height_m)});
}

template <class Entry>
Result<> check_entries(std::string_view what, const std::vector<Entry>& entries, size_t max_count) {
    if (entries.size() > max_count) return fail("a world may have {} {}s", max_count, what);
    for (const Entry& entry : entries) {
        if (const Result<> checked = check_entry(entry); !checked)
            return checked.error().within(fmt::format("{} \"{}\"", what, entry.name));
        if (std::ranges::count(entries, entry.name, &Entry::name) > 1)
            return fail("the world already has the {} \"{}\"", what, entry.name);
    }
    return {};
}

Result<> check_order(const std::vector<ObjectKind>& catalogue) {
    const auto pair = std::ranges::adjacent_find(catalogue, std::greater_equal{}, &ObjectKind::id);
    if (pair == catalogue.end()) return {};
    if (pair[0].id != pair[1].id) return fail("the catalogue is out of order");
    return fail("the objects \"{}\" and \"{}\" cannot both have the id {}", pair[0].name, pair[1].name, pair->id);
}

template <class Entry>
void describe_entries(std::string_view what, const std::vector<Entry>& before, const std::vector<Entry>& after,
                      std::vector<std::string>& changes) {
    for (const Entry& entry : after) {
        const auto old = std::ranges::find(before, entry.name, &Entry::name);
        if (old == before.end() || *old != entry)
            changes.push_back(fmt::format("{} {} {}", old == before.end() ? "add" : "set", what, entry.name));
    }
    for (const Entry& entry : before) {
        if (std::ranges::count(after, entry.name, &Entry::name) == 0)
            changes.push_back(fmt::format("drop {} {}", what, entry.name));
    }
}

// Their ranges are check_outdoors's to judge.
template <class Stream, class... Reals>
bool reals(Stream& stream, Reals&... values) {
    constexpr double greatest = std::numeric_limits<double>::max();
    return (stream.real(values, -greatest, greatest) && ...);
}

template <class Stream>
bool optional_real(Stream& stream, std::optional<double>& value) {
    bool present = value.has_value();
    return stream.integer(present) && (!present || reals(stream, value ? *value : value.emplace()));
}

}  // namespace

Result<> check_outdoors(const Outdoors& outdoors) {
    if (outdoors.materials.empty()) return fail("a world needs a material");
    return first_failure(
        {check_order(outdoors.catalogue), check_entries("material", outdoors.materials, max_materials),
         check_entries("object", outdoors.catalogue, max_object_kinds),
         check_range("the sea level", outdoors.sea_level_m.value_or(0), -max_coordinate_m, max_coordinate_m),
         check_range("the cloud cover", outdoors.clouds, 0, 1, ""), check_range("the hour", outdoors.hour, 0, 24, ""),
         outdoors.day_minutes == 0
             ? Result<>{}
             : check_range("the length of a day", outdoors.day_minutes, 0.1, max_day_minutes, " minutes")});
}

template <class Stream>
bool serialize(Stream& stream, Surface& surface) {
    return stream.optional(surface.image) && stream.optional(surface.normals);
}

template <class Stream>
bool serialize(Stream& stream, TerrainMaterial& material) {
    return stream.bytes(material.name, max_name_letters) && serialize(stream, material.surface) &&
           stream.raw(material.mean) && reals(stream, material.repeat_m, material.mottle, material.grass);
}

template <class Stream>
bool serialize(Stream& stream, ObjectKind& kind) {
    return stream.integer(kind.id) && stream.bytes(kind.name, max_name_letters) && serialize(stream, kind.model) &&
           reals(stream, kind.collider.radius_m, kind.collider.height_m) && stream.integer(kind.natural);
}

template <class Stream>
bool serialize(Stream& stream, Outdoors& outdoors) {
    return stream.list(outdoors.materials, max_materials) && serialize(stream, outdoors.sky) &&
           serialize(stream, outdoors.water) && stream.raw(outdoors.water_colour) &&
           optional_real(stream, outdoors.sea_level_m) &&
           reals(stream, outdoors.clouds, outdoors.hour, outdoors.day_minutes) &&
           stream.integer(outdoors.hour_set_ms, 0) && stream.list(outdoors.catalogue, max_object_kinds) &&
           stream.choice(outdoors.terrain, TerrainForm::mesh) && check_outdoors(outdoors).has_value();
}

template bool serialize(Reader& stream, Outdoors& outdoors);
template bool serialize(Writer& stream, Outdoors& outdoors);

std::string describe_change(const Outdoors& before, const Outdoors& after) {
    std::vector<std::string> changes;
    describe_entries("material", before.materials, after.materials, changes);
    describe_entries("object", before.catalogue, after.catalogue, changes);
    const auto note = [&](bool has_changed, std::string change) {
        if (has_changed) changes.push_back(std::move(change));
    };
    const int minute = int(std::lround(after.hour * 60));
    note(before.hour != after.hour || before.hour_set_ms != after.hour_set_ms,
         fmt::format("time {:02}:{:02}", minute / 60, minute % 60));
    note(before.day_minutes != after.day_minutes, fmt::format("day of {} minutes", after.day_minutes));
    note(before.clouds != after.clouds, fmt::format("clouds {}", after.clouds));
    note(before.sea_level_m != after.sea_level_m,
         after.sea_level_m ? fmt::format("sea level {} m", *after.sea_level_m) : "no sea");
    note(before.sky != after.sky, "set the sky");
    note(before.water != after.water || before.water_colour != after.water_colour, "set the water");
    note(before.terrain != after.terrain, fmt::format("terrain {}", name_of(after.terrain)));
    if (changes.size() > max_changes_described) {
        changes.resize(max_changes_described);
        changes.emplace_back("and more");
    }
    return fmt::format("{}", fmt::join(changes, ", "));
}

}  // namespace fellwalk
