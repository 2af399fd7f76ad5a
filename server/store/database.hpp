// One SQLite connection, for one thread. Statements do not return errors one by one: the connection keeps the
// first, the statements after it do nothing, and `read` or `write` reports it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "world/base/bytes.hpp"
#include "world/base/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace fellwalk {

class Database;

// The rows of a query. It must end before the same SQL is run again.
class Rows {
public:
    bool next();

    int64_t integer(int column) const;
    double real(int column) const;
    std::string text(int column) const;
    ByteSpan blob(int column) const;  // Until the next row.
    bool is_null(int column) const;

private:
    friend class Database;

    Rows(Database& database, sqlite3_stmt* statement);

    void bind(int index, int64_t value);
    void bind(int index, int value) { bind(index, int64_t{value}); }
    void bind(int index, double value);
    void bind(int index, std::string_view text);
    void bind(int index, ByteSpan blob);
    template <class T>
    void bind(int index, const std::optional<T>& value) {
        if (value) bind(index, *value);  // An unbound parameter is NULL.
    }

    Database& database_;
    std::unique_ptr<sqlite3_stmt, void (*)(sqlite3_stmt*)> statement_;
};

enum class Durability {
    cache,   // A power cut may undo it. It gives way quickly to another writer.
    durable  // On disk before `write` returns. It waits its turn.
};

class Database {
public:
    enum class Mode { existing, create };

    static Result<std::unique_ptr<Database>> open(const std::filesystem::path& file, Mode mode);

    // Runs `work` on one consistent view of the file.
    Result<> read(const std::function<Result<>()>& work);

    // Runs `work` as one transaction: all of it or, if it or a statement fails, none.
    Result<> write(Durability durability, const std::function<Result<>()>& work);

    // `sql` must be a literal: it is prepared once, and remembered by its address.
    template <class... Values>
    [[nodiscard]] Rows query(const char* sql, const Values&... values) {
        Rows rows(*this, prepared(sql));
        int index = 0;
        (rows.bind(++index, values), ...);
        return rows;
    }

    template <class... Values>
    void run(const char* sql, const Values&... values) {
        query(sql, values...).next();
    }

    // The first column of the first row, or 0.
    template <class... Values>
    int64_t integer(const char* sql, const Values&... values) {
        Rows rows = query(sql, values...);
        return rows.next() ? rows.integer(0) : 0;
    }

    // Several statements, with no parameters.
    void run_script(const std::string& sql);

    // Reports and clears the kept error.
    Result<> take_status();

    // Whether the last error said that the file is damaged, or no database at all.
    bool found_damage() const { return found_damage_; }

private:
    friend class Rows;

    explicit Database(sqlite3* connection);

    sqlite3_stmt* prepared(const char* sql);
    Result<> transact(const char* begin, const std::function<Result<>()>& work);
    void keep_error();

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
    Result<> status_;
    bool found_damage_ = false;
};

// Removes a database file and the journals beside it.
void remove_database(const std::filesystem::path& file);

}  // namespace fellwalk
