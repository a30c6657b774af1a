#pragma once

#include <functional>
#include <map>

#include "core/log.h"
#include "core/scratch.h"
#include "core/utc.h"
#include "record/format.h"
#include "record/sqlite.h"

namespace earthrise::record {

struct DataFile {
  /// `unchecked`: the run was cut short before its fingerprint was taken.
  enum class State { same, unchecked, changed, missing };

  std::string kind;
  /// Where it is now, or else where it was.
  std::filesystem::path path;
  State state = State::same;
};

/// A command, by its place among those after the opening, from 1.
struct Logged {
  int64_t number = 0;
  RunTime time{0};
  command::Command command;
};

/// A snapshot: the world after the command of this number.
struct Mark {
  int64_t number = 0;
  RunTime time{0};
};

/// A recording, open to be read. The commands that it gives name their files as they are to be found now. For
/// one thread at a time.
class Recording {
 public:
  /// Looks for the data files, and warns of those that are not as they were. Throws InputError. `log` must
  /// outlive this.
  Recording(std::filesystem::path file, Log& log);

  /// For one that this process is making, whose files are where its commands say.
  struct Growing {};
  Recording(std::filesystem::path file, Growing growing, Log& log);

  /// Takes in what has been committed since.
  void grow();
  /// Lets go of the file while `action` runs, as its writer needs in order to end it.
  void reopen_after(const std::function<void()>& action);

  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] Utc began() const { return began_; }
  [[nodiscard]] RunTime length() const { return length_; }
  /// False if it was cut short, or is still being made.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// Without the rasters and databases that are missing.
  [[nodiscard]] const Opening& opening() const { return opening_; }
  [[nodiscard]] const std::vector<DataFile>& files() const { return files_; }
  /// What was called this when it was recorded, as it is called now.
  [[nodiscard]] std::string locate(const std::string& name) const;
  /// The hour that the viewer showed, if the world had no time.
  [[nodiscard]] std::optional<Utc> hour_at(RunTime time) const;

  /// The next few. They stop short of any that is damaged, with a warning, so there are none only at that or
  /// the end.
  [[nodiscard]] std::vector<Logged> commands_after(int64_t number) const;
  /// The snapshots that this program can read, in order.
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  /// Absent, with a warning, if it is damaged.
  [[nodiscard]] std::optional<std::string> snapshot_at(const Mark& mark) const;

 private:
  void read_version();
  void read_run();
  void find_files(const std::filesystem::path& folder_then);
  void unpack_sent_files();
  void read_opening(int64_t count);
  void read_marks_and_hours();
  void rename_files(command::Command& command) const;

  std::filesystem::path file_;
  Log& log_;
  /// Absent only within `reopen_after`.
  std::optional<Connection> connection_;
  std::unique_ptr<ScratchFolder> sent_;
  int version_ = 0;
  Utc began_;
  RunTime length_{0};
  bool has_ended_ = false;
  Opening opening_;
  std::vector<DataFile> files_;
  /// By the name then: the name now, and the place among the files.
  std::map<std::string, std::pair<std::string, size_t>> names_;
  std::vector<Mark> marks_;
  std::map<RunTime, Utc> hours_;
};

}  // namespace earthrise::record
