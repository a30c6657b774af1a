#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

// Thin owners of SQLite's objects. Each is for one thread at a time, and throws SqlError.
namespace earthrise::record {

/// It gives only the reason, to which the catcher adds the file and the cure.
class SqlError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Blob {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(sqlite3* connection, const char* sql);

  /// Starts again, with these for its parameters. Texts and blobs must outlive the steps.
  template <class... Values>
  Statement& with(const Values&... values) {
    rewind();
    [[maybe_unused]] int parameter = 0;
    (bind(++parameter, values), ...);
    return *this;
  }
  /// Returns whether there is a row.
  bool step();

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] int64_t integer(int column) const;
  [[nodiscard]] double real(int column) const;
  /// Of a text or a blob, until the next step.
  [[nodiscard]] std::string_view bytes(int column) const;

 private:
  void rewind();
  void bind(int parameter, int64_t value);
  void bind(int parameter, double value);
  void bind(int parameter, std::string_view text);
  void bind(int parameter, Blob blob);
  void check(int status) const;

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Connection {
 public:
  /// The file must exist.
  [[nodiscard]] static Connection to_write(const std::filesystem::path& file);
  /// It writes no byte, there or beside it, even if the file's writer was killed or is still at work.
  [[nodiscard]] static Connection to_read(const std::filesystem::path& file);

  void run(const char* sql) const;
  [[nodiscard]] Statement prepare(const char* sql) const { return {connection_.get(), sql}; }

 private:
  Connection(const std::filesystem::path& file, std::string_view options);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace earthrise::record
