#pragma once

#include <condition_variable>
#include <thread>

#include "record/writer.h"
#include "world/world.h"

namespace earthrise::record {

/// Queues all that happens to a world, for a thread that commits it four times a second. If the disk fails or
/// falls too far behind, it warns and stops.
class Recorder {
 public:
  /// It touches no file yet, so a run that fails to start leaves an older recording alone. `clock` gives the
  /// run time, on any thread. `log` must outlive this.
  Recorder(std::filesystem::path file, std::function<RunTime()> clock, Log& log);
  ~Recorder() { finish(); }

  /// For the world, which must not call it once this is gone. It never waits for the disk.
  [[nodiscard]] world::World::Journal journal();
  /// The hour that the viewer shows while the world has no time. Safe from any thread, and cheap to repeat.
  void note_hour(RunTime time, Utc hour);

  /// Makes the file. Throws InputError.
  void start(Opening opening, bool overwrite);
  /// In place of the one that it was given, before it starts.
  void rename(std::filesystem::path file) { file_ = std::move(file); }
  /// For a source that can wait, so that the queue stays short and never overflows.
  void wait_for_room();
  /// Waits until all that came before is in the file, or the recording has stopped.
  void flush();
  /// Ends the recording, and waits for that.
  void finish();
  /// Why it stopped early; empty if it has not.
  [[nodiscard]] std::string problem();

  static constexpr size_t most_queued_bytes = size_t{128} << 20;

 private:
  void take(const world::World& world, const command::Command& command, RunTime time);
  void enqueue(Entry entry);
  void write(Writer& writer);

  std::filesystem::path file_;
  std::function<RunTime()> clock_;
  Log& log_;

  // The journal's own.
  RunTime last_saved_{0};
  size_t saved_bytes_ = 0;
  size_t bytes_since_saved_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Entry> queue_;
  size_t queued_bytes_ = 0;
  std::optional<Utc> hour_;
  RunTime last_queued_{0};
  uint64_t flushes_asked_ = 0;
  uint64_t flushes_done_ = 0;
  /// Once it is set, nothing more is queued.
  std::optional<RunTime> end_;
  std::string problem_;
  bool is_writing_ = false;
  std::thread thread_;
};

}  // namespace earthrise::record
