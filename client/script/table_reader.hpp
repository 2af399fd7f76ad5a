// Reads a TOML table strictly: every value is checked, and a key that nobody asked for is a mistake. Like the
// database, it keeps the first error and carries on, so that callers need not check each read.
#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <functional>
#include <span>

#include "world/base/result.hpp"

namespace fellwalk {

struct Mistake {
    int line;
    std::string message;
};

class TableReader {
public:
    // Calls `read`, and then looks for keys that it did not ask for.
    static void read_table(const toml::table& table, std::optional<Mistake>& mistake,
                           const std::function<void(TableReader&)>& read);

    // Each gives nothing if the key is absent, or wrong.
    std::optional<double> number(const std::string& key, double least, double greatest);
    std::optional<int64_t> integer(const std::string& key, int64_t least, int64_t greatest);
    std::optional<bool> flag(const std::string& key);
    std::optional<std::string> text(const std::string& key);
    std::optional<std::vector<double>> numbers(const std::string& key, size_t count, double greatest_size);
    std::optional<size_t> choice(const std::string& key, std::span<const std::string> names);
    std::optional<std::vector<size_t>> choices(const std::string& key, std::span<const std::string> names);
    void table(const std::string& key, const std::function<void(TableReader&)>& read);
    void tables(const std::string& key, const std::function<void(TableReader&)>& read);

    // A text that `parse` turns into a Result.
    template <class Parse>
    auto parsed(const std::string& key, Parse&& parse) {
        const std::optional<std::string> written = text(key);
        std::optional<typename decltype(parse(""))::value_type> value;
        if (!written) return value;
        auto result = parse(*written);
        result ? void(value = std::move(*result)) : complain(key, result.error().message);
        return value;
    }

    void require(const std::string& key);
    void complain(const std::string& key, const std::string& message);

    int line() const { return int(table_.source().begin.line); }

private:
    TableReader(const toml::table& table, std::optional<Mistake>& mistake) : table_(table), mistake_(mistake) {}

    const toml::node* find(const std::string& key);
    std::optional<size_t> match(const std::string& key, const toml::node& node, std::span<const std::string> names);
    void complain_at(const toml::source_region& place, std::string message);

    const toml::table& table_;
    std::optional<Mistake>& mistake_;
    std::vector<std::string> asked_, required_;
};

// Parses a TOML file and reads it. A mistake is reported with its file and line.
Result<> read_top_table(const std::filesystem::path& file, size_t max_bytes,
                        const std::function<void(TableReader&)>& read);

}  // namespace fellwalk
