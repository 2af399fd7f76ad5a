#include "client/script/table_reader.hpp"

#include "world/base/files.hpp"
#include "world/base/text.hpp"

namespace fellwalk {

void TableReader::read_table(const toml::table& table, std::optional<Mistake>& mistake,
                             const std::function<void(TableReader&)>& read) {
    TableReader reader(table, mistake);
    read(reader);
    // A misspelt key comes first, since it is why a required one seems to be missing.
    std::vector<std::string> seen;
    for (const auto& [key, node] : table) {
        const std::string name = lower_case(key.str());
        if (std::ranges::count(seen, name) > 0)
            reader.complain_at(key.source(), fmt::format("\"{}\" is given twice", name));
        if (const Result<size_t> known = match_name("key", key.str(), reader.asked_); !known)
            reader.complain_at(key.source(), known.error().message);
        seen.push_back(name);
    }
    for (const std::string& key : reader.required_) {
        if (reader.find(key) == nullptr) reader.complain_at(table.source(), fmt::format("\"{}\" is missing", key));
    }
}

const toml::node* TableReader::find(const std::string& key) {
    asked_.push_back(key);
    for (const auto& [name, node] : table_) {
        if (lower_case(name.str()) == key) return &node;
    }
    return nullptr;
}

void TableReader::require(const std::string& key) {
    required_.push_back(key);
}

void TableReader::complain(const std::string& key, const std::string& message) {
    const toml::node* node = find(key);
    complain_at(node != nullptr ? node->source() : table_.source(), fmt::format("{}: {}", key, message));
}

void TableReader::complain_at(const toml::source_region& place, std::string message) {
    if (!mistake_) mistake_ = {std::max(1, int(place.begin.line)), std::move(message)};
}

std::optional<double> TableReader::number(const std::string& key, double least, double greatest) {
    const toml::node* node = find(key);
    if (node == nullptr) return std::nullopt;
    const std::optional<double> value = node->value<double>();
    if (value && *value >= least && *value <= greatest) return value;
    complain(key, fmt::format("must be a number from {:.10g} to {:.10g}", least, greatest));
    return std::nullopt;
}

std::optional<int64_t> TableReader::integer(const std::string& key, int64_t least, int64_t greatest) {
    const toml::node* node = find(key);
    if (node == nullptr) return std::nullopt;
    const std::optional<int64_t> value = node->is_number() ? node->value<int64_t>() : std::nullopt;
    if (value && *value >= least && *value <= greatest) return value;
    complain(key, fmt::format("must be a whole number from {} to {}", least, greatest));
    return std::nullopt;
}

std::optional<bool> TableReader::flag(const std::string& key) {
    const toml::node* node = find(key);
    if (node != nullptr && !node->is_boolean()) complain(key, "must be true or false");
    return node != nullptr ? node->value_exact<bool>() : std::nullopt;
}

std::optional<std::string> TableReader::text(const std::string& key) {
    const toml::node* node = find(key);
    if (node != nullptr && !node->is_string()) complain(key, "must be text in quotes");
    return node != nullptr ? node->value_exact<std::string>() : std::nullopt;
}

std::optional<std::vector<double>> TableReader::numbers(const std::string& key, size_t count, double greatest_size) {
    const toml::node* node = find(key);
    if (node == nullptr) return std::nullopt;
    std::vector<double> values;
    const toml::array* list = node->as_array();
    for (size_t index = 0; list != nullptr && list->size() == count && index < count; ++index) {
        const std::optional<double> value = (*list)[index].value<double>();
        if (value && std::abs(*value) <= greatest_size) values.push_back(*value);
    }
    if (values.size() == count) return values;
    complain(key, fmt::format("must be a list of {} numbers, each within {:.10g} of 0", count, greatest_size));
    return std::nullopt;
}

std::optional<size_t> TableReader::match(const std::string& key, const toml::node& node,
                                         std::span<const std::string> names) {
    const Result<size_t> index =
        node.is_string() ? match_name("name", node.value_or(std::string()), names) : fail("must be a name in quotes");
    if (index) return *index;
    complain_at(node.source(), fmt::format("{}: {}", key, index.error().message));
    return std::nullopt;
}

std::optional<size_t> TableReader::choice(const std::string& key, std::span<const std::string> names) {
    const toml::node* node = find(key);
    return node != nullptr ? match(key, *node, names) : std::nullopt;
}

std::optional<std::vector<size_t>> TableReader::choices(const std::string& key, std::span<const std::string> names) {
    const toml::node* node = find(key);
    if (node != nullptr && !node->is_array()) complain(key, "must be a list of names");
    if (node == nullptr || !node->is_array()) return std::nullopt;
    std::vector<size_t> chosen;
    for (const toml::node& item : *node->as_array()) chosen.push_back(match(key, item, names).value_or(0));
    return chosen;
}

void TableReader::table(const std::string& key, const std::function<void(TableReader&)>& read) {
    const toml::node* node = find(key);
    if (node != nullptr)
        node->is_table() ? read_table(*node->as_table(), mistake_, read) : complain(key, "must be a table");
}

void TableReader::tables(const std::string& key, const std::function<void(TableReader&)>& read) {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    if (!node->is_array_of_tables()) return complain(key, "must be a list of one or more tables");
    for (const toml::node& item : *node->as_array()) read_table(*item.as_table(), mistake_, read);
}

Result<> read_top_table(const std::filesystem::path& file, size_t max_bytes,
                        const std::function<void(TableReader&)>& read) {
    const Result<std::string> text = read_text_file(file, max_bytes);
    if (!text) return fail(text);
    std::optional<Mistake> mistake;
    try {
        TableReader::read_table(toml::parse(*text), mistake, read);
    } catch (const toml::parse_error& error) {
        mistake = {int(error.source().begin.line), std::string(error.description())};
    }
    if (mistake) return fail("{}:{}: {}", file.string(), mistake->line, mistake->message);
    return {};
}

}  // namespace fellwalk
