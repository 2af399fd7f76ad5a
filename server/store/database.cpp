#include "server/store/database.hpp"

#include <sqlite3.h>

#include <utility>

namespace fellwalk {
namespace {

constexpr int patient_ms = 60'000, hasty_ms = 50;

void rewind(sqlite3_stmt* statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
}

}  // namespace

Rows::Rows(Database& database, sqlite3_stmt* statement) : database_(database), statement_(statement, rewind) {}

bool Rows::next() {
    if (!database_.status_) return false;
    const int status = sqlite3_step(statement_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) database_.keep_error();
    return status == SQLITE_ROW;
}

int64_t Rows::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Rows::real(int column) const {
    return sqlite3_column_double(statement_.get(), column);
}

std::string Rows::text(int column) const {
    const ByteSpan bytes = blob(column);
    return {bytes.begin(), bytes.end()};
}

ByteSpan Rows::blob(int column) const {
    const auto* data = static_cast<const uint8_t*>(sqlite3_column_blob(statement_.get(), column));
    return {data, size_t(sqlite3_column_bytes(statement_.get(), column))};
}

bool Rows::is_null(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

void Rows::bind(int index, int64_t value) {
    if (statement_) sqlite3_bind_int64(statement_.get(), index, value);
}

void Rows::bind(int index, double value) {
    if (statement_) sqlite3_bind_double(statement_.get(), index, value);
}

void Rows::bind(int index, std::string_view text) {
    if (statement_) sqlite3_bind_text(statement_.get(), index, text.data(), int(text.size()), SQLITE_TRANSIENT);
}

void Rows::bind(int index, ByteSpan blob) {
    if (statement_) sqlite3_bind_blob(statement_.get(), index, blob.data(), int(blob.size()), SQLITE_TRANSIENT);
}

Database::Database(sqlite3* connection) : connection_(connection, sqlite3_close) {
    sqlite3_busy_timeout(connection, patient_ms);
    // A world may come from anyone, so its schema may not call functions that have side effects.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

Result<std::unique_ptr<Database>> Database::open(const std::filesystem::path& file, Mode mode) {
    sqlite3* connection = nullptr;
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (mode == Mode::create ? SQLITE_OPEN_CREATE : 0);
    // SQLite gives some relative names, such as ":memory:", a meaning of their own.
    const int status =
        sqlite3_open_v2((std::filesystem::path(".") / file).string().c_str(), &connection, flags, nullptr);
    const int system_error = sqlite3_system_errno(connection);
    std::unique_ptr<Database> database(new Database(connection));
    if (status == SQLITE_OK) return database;
    return fail("{}", system_error != 0 ? std::generic_category().message(system_error) : sqlite3_errstr(status));
}

Result<> Database::read(const std::function<Result<>()>& work) {
    return transact("BEGIN", work);
}

Result<> Database::write(Durability durability, const std::function<Result<>()>& work) {
    const bool durable = durability == Durability::durable;
    run_script(durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    sqlite3_busy_timeout(connection_.get(), durable ? patient_ms : hasty_ms);
    Result<> done = transact("BEGIN IMMEDIATE", work);
    sqlite3_busy_timeout(connection_.get(), patient_ms);
    return done;
}

Result<> Database::transact(const char* begin, const std::function<Result<>()>& work) {
    run(begin);
    const Result<> worked = status_ ? work() : Result<>{};
    if (worked) run("COMMIT");
    // A failed statement comes first: whatever `work` then complained of follows from it.
    Result<> done = first_failure({take_status(), worked});
    if (!done) sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    return done;
}

void Database::run_script(const std::string& sql) {
    if (status_ && sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) keep_error();
}

Result<> Database::take_status() {
    return std::exchange(status_, {});
}

sqlite3_stmt* Database::prepared(const char* sql) {
    auto& statement = statements_.try_emplace(sql, nullptr, sqlite3_finalize).first->second;
    if (statement || !status_) return statement.get();
    sqlite3_stmt* made = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql, -1, &made, nullptr) != SQLITE_OK) keep_error();
    statement.reset(made);
    return made;
}

void Database::keep_error() {
    const int code = sqlite3_errcode(connection_.get());
    found_damage_ = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    status_ = fail("{}", sqlite3_errmsg(connection_.get()));
}

void remove_database(const std::filesystem::path& file) {
    std::error_code ignored;
    for (const char* suffix : {"", "-wal", "-shm", "-journal"})
        std::filesystem::remove(file.string() + suffix, ignored);
}

}  // namespace fellwalk
