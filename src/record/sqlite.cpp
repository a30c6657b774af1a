#include "record/sqlite.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <system_error>

namespace earthrise::record {
namespace {

[[noreturn]] void throw_sql_error(sqlite3* connection, int status) {
  // SQLite does not always keep the system's reason.
  const int cause = sqlite3_system_errno(connection) != 0 ? sqlite3_system_errno(connection) : errno;
  if (status == SQLITE_FULL) throw SqlError("the disk is full");
  if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0)
    throw SqlError(std::generic_category().message(cause));
  throw SqlError(sqlite3_errmsg(connection));
}

std::string uri_of(const std::filesystem::path& file, std::string_view options) {
  std::string uri = "file://";
  for (const unsigned char byte : file.string())
    uri += byte == '/' ? std::string("/") : fmt::format("%{:02X}", byte);
  return fmt::format("{}?{}", uri, options);
}

std::filesystem::path real_path_of(const std::filesystem::path& file) {
  std::error_code error;
  std::filesystem::path real = std::filesystem::canonical(file, error);
  if (error) throw SqlError(error.message());
  return real;
}

}  // namespace

Statement::Statement(sqlite3* connection, const char* sql) : statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* made = nullptr;
  const int status = sqlite3_prepare_v2(connection, sql, -1, &made, nullptr);
  statement_.reset(made);
  if (status != SQLITE_OK) throw_sql_error(connection, status);
}

void Statement::check(int status) const {
  if (status != SQLITE_OK) throw_sql_error(sqlite3_db_handle(statement_.get()), status);
}

void Statement::rewind() { sqlite3_reset(statement_.get()); }

bool Statement::step() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) check(status);
  return status == SQLITE_ROW;
}

void Statement::bind(int parameter, int64_t value) {
  check(sqlite3_bind_int64(statement_.get(), parameter, value));
}

void Statement::bind(int parameter, double value) {
  check(sqlite3_bind_double(statement_.get(), parameter, value));
}

void Statement::bind(int parameter, std::string_view text) {
  check(
      sqlite3_bind_text64(statement_.get(), parameter, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(int parameter, Blob blob) {
  check(
      sqlite3_bind_blob64(statement_.get(), parameter, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC));
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

double Statement::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string_view Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  if (start == nullptr) return "";
  return {start, static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Connection::Connection(const std::filesystem::path& file, std::string_view options)
    : connection_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(uri_of(file, options).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, nullptr);
  connection_.reset(opened);
  if (status != SQLITE_OK) throw_sql_error(opened, status);
  constexpr int patience_ms = 1000;
  sqlite3_busy_timeout(opened, patience_ms);
}

Connection Connection::to_write(const std::filesystem::path& file) { return {real_path_of(file), "mode=rw"}; }

Connection Connection::to_read(const std::filesystem::path& file) {
  const std::filesystem::path real = real_path_of(file);
  std::error_code ignored;
  const bool has_log = std::filesystem::exists(real.string() + "-wal", ignored);
  const bool has_index = has_log && std::filesystem::exists(real.string() + "-shm", ignored);
  // Left to itself, SQLite would make whichever of those two is missing, and mend the index.
  Connection reader(real, has_index ? "mode=ro&readonly_shm=1"
                                    : (has_log ? "mode=ro&vfs=unix-none" : "mode=ro&immutable=1"));
  sqlite3* connection = reader.connection_.get();
  sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // A stranger's file gets to run no SQL of its own.
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  sqlite3_drop_modules(connection, nullptr);
  sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, 256 << 20);
  // Without this, a file that was cut short is refused whole.
  sqlite3_db_config(connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
  if (has_log && !has_index) reader.run("PRAGMA locking_mode = EXCLUSIVE");
  reader.run("PRAGMA cell_size_check = ON");
  return reader;
}

void Connection::run(const char* sql) const {
  const int status = sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr);
  if (status != SQLITE_OK) throw_sql_error(connection_.get(), status);
}

}  // namespace earthrise::record
