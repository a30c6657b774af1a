#pragma once

#include <deque>
#include <set>

#include "core/utc.h"
#include "record/format.h"
#include "record/sqlite.h"

namespace earthrise::record {

struct Entry {
  enum class Kind { command, command_with_files, snapshot, hour };

  Kind kind = Kind::command;
  RunTime time{0};
  /// A command, or the world as it is after the command before.
  std::string bytes;
  Utc hour;
};

/// Throws InputError unless a recording may be made there.
void require_room_for_recording(const std::filesystem::path& file, bool overwrite);

/// Of one that may still be growing, to a file that is not there yet. Throws InputError.
void copy_recording(const std::filesystem::path& from, const std::filesystem::path& to);

/// Writes a recording's tables. It waits for the disk, and is for one thread at a time.
class Writer {
 public:
  /// Makes the file, or throws InputError and leaves none.
  [[nodiscard]] static std::unique_ptr<Writer> create(const std::filesystem::path& file, Opening opening,
                                                      bool overwrite);

  /// All or none of them last. These three throw SqlError.
  void commit(const std::vector<Entry>& entries, RunTime length);
  /// Takes the fingerprints of some files that have none yet. Returns whether any are left.
  bool take_fingerprints();
  /// Leaves one file, safe on the disk.
  void close(bool is_whole);

 private:
  explicit Writer(const std::filesystem::path& file) : connection_(Connection::to_write(file)) {}

  void write_opening(Opening& opening, const std::filesystem::path& file);
  void list_files(command::Command& command);
  void keep_files_in(const std::filesystem::path& folder);

  Connection connection_;
  int64_t commands_ = 0;
  std::set<std::string> names_;
  std::deque<std::pair<std::string, std::filesystem::path>> unread_;
};

}  // namespace earthrise::record
