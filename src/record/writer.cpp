#include "record/writer.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "core/error.h"
#include "core/files.h"
#include "core/scratch.h"
#include "record/data_files.h"
#include "world/world.h"

namespace earthrise::record {
namespace {

constexpr const char* tables = R"(
  CREATE TABLE run (began REAL, folder TEXT, display BLOB, camera TEXT, follow INTEGER, chase TEXT, openings INTEGER,
                    length INTEGER, ended INTEGER);
  CREATE TABLE opening (number INTEGER PRIMARY KEY, checksum INTEGER, command BLOB);
  CREATE TABLE commands (number INTEGER PRIMARY KEY, time INTEGER, checksum INTEGER, command BLOB);
  CREATE TABLE snapshots (number INTEGER PRIMARY KEY, time INTEGER, version INTEGER, checksum INTEGER, state BLOB);
  CREATE TABLE hours (time INTEGER, utc REAL);
  CREATE TABLE files (name TEXT UNIQUE, kind TEXT, prefix TEXT, path TEXT, suffix TEXT, most_read INTEGER, size INTEGER,
                      crc INTEGER);
  CREATE TABLE sent (path TEXT UNIQUE, bytes BLOB);)";

void remove_with_side_files(const std::filesystem::path& file) {
  std::error_code ignored;
  for (const char* ending : {"", "-wal", "-shm"}) std::filesystem::remove(file.string() + ending, ignored);
}

/// Moves a file out of the way, and back again unless it is let go.
class SetAside {
 public:
  explicit SetAside(const std::filesystem::path& file)
      : file_(file), aside_(fmt::format("{}.{}.old", file_, getpid())) {
    move(file_, aside_);
  }
  ~SetAside() { move(aside_, file_); }
  SetAside(const SetAside&) = delete;
  SetAside& operator=(const SetAside&) = delete;

  void let_go() const { remove_with_side_files(aside_); }

 private:
  static void move(const std::string& from, const std::string& to) {
    std::error_code ignored;
    for (const char* ending : {"", "-wal", "-shm"})
      std::filesystem::rename(from + ending, to + ending, ignored);
  }

  std::string file_;
  std::string aside_;
};

}  // namespace

void require_room_for_recording(const std::filesystem::path& file, bool overwrite) {
  require_writable(file);
  std::error_code ignored;
  if (exists(file, ignored) && !is_regular_file(file, ignored))
    throw InputError("{}: a recording must be a plain file. Choose another name.", file.string());
  if (exists(symlink_status(file, ignored)) && !overwrite)
    throw InputError("{}: this file exists. Choose another name, or add --overwrite.", file.string());
}

void copy_recording(const std::filesystem::path& from, const std::filesystem::path& to) {
  try {
    Connection::to_write(from).prepare("VACUUM INTO ?").with(std::filesystem::absolute(to).string()).step();
    Connection::to_write(to).run("PRAGMA journal_mode = MEMORY; UPDATE run SET ended = 1");
  } catch (const SqlError& error) {
    remove_with_side_files(to);
    throw InputError("{}: cannot save the recording there: {}.", to.string(), error.what());
  }
}

std::unique_ptr<Writer> Writer::create(const std::filesystem::path& file, Opening opening, bool overwrite) {
  require_room_for_recording(file, overwrite);
  for (command::Command& command : opening.commands) {
    if (command.has_terrain()) list_folders(*command.mutable_terrain());
    const google::protobuf::LogSilencer quietly;
    if (command::Command().ParseFromString(command.SerializeAsString())) continue;
    throw InputError(
        "{}: a name in the scene is not UTF-8, so it cannot be recorded. Rename that file or folder.",
        file.string());
  }
  const auto refusal = [&](const std::string& reason) {
    return InputError("{}: cannot record there: {}. Choose another place.", file.string(), reason);
  };
  std::optional<SetAside> old;
  if (overwrite) old.emplace(file);
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) throw refusal(std::generic_category().message(errno));
  ::close(descriptor);
  try {
    std::unique_ptr<Writer> writer(new Writer(file));
    writer->write_opening(opening, file);
    if (old) old->let_go();
    return writer;
  } catch (const SqlError& error) {
    remove_with_side_files(file);
    throw refusal(error.what());
  }
}

void Writer::write_opening(Opening& opening, const std::filesystem::path& file) {
  // Waiting for the platter could hold a commit back for seconds. A killed process loses nothing by not
  // waiting.
  connection_.run("PRAGMA page_size = 8192; PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY; BEGIN");
  connection_.run(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", application_id,
                              format_version, tables)
                      .c_str());
  const Vantage& eye = opening.vantage;
  std::error_code ignored;
  connection_.prepare("INSERT INTO run VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)")
      .with(to_seconds(std::chrono::system_clock::now().time_since_epoch()),
            canonical(file, ignored).parent_path().string(), Blob{opening.display.SerializeAsString()},
            eye.camera ? fmt::format("{}", fmt::join(*eye.camera, ",")) : "",
            eye.follow + (eye.is_follow_chosen ? chosen_follow : 0),
            fmt::format("{}", fmt::join(eye.chase, ",")), int64_t{std::ssize(opening.commands)})
      .step();
  Statement insert = connection_.prepare("INSERT INTO opening VALUES (?, ?, ?)");
  int64_t number = 0;
  for (command::Command& command : opening.commands) {
    const std::string bytes = command.SerializeAsString();
    ++number;
    insert.with(number, checksum_of(number, {}, bytes), Blob{bytes}).step();
    list_files(command);
  }
  connection_.run("COMMIT; PRAGMA journal_mode = WAL");
}

void Writer::list_files(command::Command& command) {
  for_each_file_name(command, [&](std::string_view kind, const std::string& name) {
    if (names_.contains(name)) return;
    const std::optional<NamedFile> file = file_named(kind, name);
    if (!file) return;
    names_.insert(name);
    if (is_sealed(file->path.parent_path())) return keep_files_in(file->path.parent_path());
    connection_.prepare("INSERT INTO files (name, kind, prefix, path, suffix) VALUES (?, ?, ?, ?, ?)")
        .with(name, kind, file->before, file->path.string(), file->after)
        .step();
    unread_.emplace_back(name, file->path);
  });
}

void Writer::keep_files_in(const std::filesystem::path& folder) {
  Statement insert = connection_.prepare("INSERT OR IGNORE INTO sent VALUES (?, ?)");
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    insert.with(entry.path().string(), Blob{read_file(entry)}).step();
}

void Writer::commit(const std::vector<Entry>& entries, RunTime length) {
  connection_.run("BEGIN");
  Statement insert = connection_.prepare("INSERT INTO commands VALUES (?, ?, ?, ?)");
  for (const auto& [kind, time, bytes, hour] : entries) {
    if (kind == Entry::Kind::hour) {
      connection_.prepare("INSERT INTO hours VALUES (?, ?)").with(time.count(), hour.seconds).step();
    } else if (kind == Entry::Kind::snapshot) {
      connection_.prepare("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)")
          .with(commands_, time.count(), int64_t{world::World::state_version},
                checksum_of(commands_, time, bytes), Blob{bytes})
          .step();
    } else {
      ++commands_;
      insert.with(commands_, time.count(), checksum_of(commands_, time, bytes), Blob{bytes}).step();
    }
    if (kind != Entry::Kind::command_with_files) continue;
    if (command::Command command; command.ParseFromString(bytes)) list_files(command);
  }
  connection_.prepare("UPDATE run SET length = ?").with(length.count()).step();
  // The checkpoint keeps the file itself up to date, for whoever copies it without its log.
  connection_.run("COMMIT; PRAGMA wal_checkpoint");
}

bool Writer::take_fingerprints() {
  if (unread_.empty()) return false;
  constexpr int64_t mebibyte = 1 << 20;
  const int64_t most_read = std::clamp(256 * mebibyte / std::ssize(names_), mebibyte / 16, 16 * mebibyte);
  const WallClock::time_point deadline = WallClock::now() + std::chrono::milliseconds(100);
  Statement update = connection_.prepare("UPDATE files SET most_read = ?, size = ?, crc = ? WHERE name = ?");
  for (; !unread_.empty() && WallClock::now() < deadline; unread_.pop_front()) {
    if (const std::optional<Fingerprint> print = fingerprint_of(unread_.front().second, most_read))
      update.with(most_read, print->size, int64_t{print->crc}, unread_.front().first).step();
  }
  return !unread_.empty();
}

void Writer::close(bool is_whole) {
  connection_.run("PRAGMA synchronous = FULL");
  if (is_whole) connection_.run("UPDATE run SET ended = 1; PRAGMA wal_checkpoint");
  try {
    connection_.run("PRAGMA journal_mode = MEMORY");
  } catch (const SqlError&) {
    // While somebody reads it, or with no room, its log must stay beside it. Nothing is lost by that.
    return;
  }
}

}  // namespace earthrise::record
