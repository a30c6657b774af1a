#include "record/recorder.h"

#include <fmt/core.h>

#include <utility>

#include "record/data_files.h"

namespace earthrise::record {

Recorder::Recorder(std::filesystem::path file, std::function<RunTime()> clock, Log& log)
    : file_(std::move(file)), clock_(std::move(clock)), log_(log) {}

world::World::Journal Recorder::journal() { return std::bind_front(&Recorder::take, this); }

void Recorder::take(const world::World& world, const command::Command& command, RunTime time) {
  constexpr RunTime snapshot_period = std::chrono::seconds(5);
  // So that a seek in a busy recording has little to apply.
  constexpr size_t most_bytes_between = size_t{4} << 20;
  if (const std::scoped_lock lock(mutex_); end_) return;
  std::string bytes = command.SerializeAsString();
  bytes_since_saved_ += bytes.size();
  enqueue({may_name_files(command) ? Entry::Kind::command_with_files : Entry::Kind::command, time,
           std::move(bytes)});

  // A large world that changes little is seldom saved, so snapshots never outweigh the commands.
  const bool is_due = time - last_saved_ >= snapshot_period || bytes_since_saved_ >= most_bytes_between;
  if (!is_due || bytes_since_saved_ < saved_bytes_) return;
  std::string state = world.save();
  last_saved_ = time;
  saved_bytes_ = state.size();
  bytes_since_saved_ = 0;
  enqueue({Entry::Kind::snapshot, time, std::move(state)});
}

void Recorder::note_hour(RunTime time, Utc hour) {
  if (const std::scoped_lock lock(mutex_); std::exchange(hour_, hour) == hour) return;
  enqueue({.kind = Entry::Kind::hour, .time = time, .hour = hour});
}

void Recorder::enqueue(Entry entry) {
  const std::scoped_lock lock(mutex_);
  if (end_) return;
  queued_bytes_ += sizeof entry + entry.bytes.size();
  if (queued_bytes_ > most_queued_bytes) {
    // Going on after a gap would replay a world that never was.
    problem_ = "the disk cannot keep up";
    end_ = last_queued_;
    return;
  }
  last_queued_ = std::max(last_queued_, entry.time);
  queue_.push_back(std::move(entry));
}

void Recorder::start(Opening opening, bool overwrite) {
  std::unique_ptr<Writer> writer = Writer::create(file_, std::move(opening), overwrite);
  const std::scoped_lock lock(mutex_);
  is_writing_ = true;
  thread_ = std::thread([this, writer = std::move(writer)]() mutable {
    write(*writer);
    writer.reset();
    const std::scoped_lock ending(mutex_);
    is_writing_ = false;
    changed_.notify_all();
  });
}

void Recorder::write(Writer& writer) {
  constexpr std::chrono::milliseconds commit_period(250);
  RunTime kept{0};
  std::unique_lock lock(mutex_);
  try {
    for (bool is_last = false; !is_last;) {
      const WallClock::time_point due = WallClock::now() + commit_period;
      is_last = end_.has_value();
      const RunTime length = std::max(end_ ? *end_ : clock_(), last_queued_);
      const uint64_t flushes = flushes_asked_;
      const std::vector<Entry> entries = std::exchange(queue_, {});
      queued_bytes_ = 0;
      changed_.notify_all();
      lock.unlock();
      writer.commit(entries, length);
      kept = length;
      while (writer.take_fingerprints() && is_last) continue;
      lock.lock();
      flushes_done_ = flushes;
      changed_.notify_all();
      changed_.wait_until(lock, due, [&] { return end_ || flushes_asked_ > flushes_done_; });
    }
    const std::string problem = problem_;
    lock.unlock();
    writer.close(problem.empty());
    if (!problem.empty()) throw SqlError(problem);
  } catch (const std::exception& error) {
    if (!lock) lock.lock();
    end_ = kept;
    problem_ = error.what();
    queue_ = {};
    lock.unlock();
    log_.warn(fmt::format(
        "{}: the recording has stopped ({}). It holds the first {:.1f} s, and the picture goes on.",
        file_.string(), error.what(), to_seconds(kept)));
  }
}

void Recorder::wait_for_room() {
  constexpr size_t most_bytes = size_t{8} << 20;
  std::unique_lock lock(mutex_);
  if (queued_bytes_ < most_bytes) return;
  ++flushes_asked_;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !is_writing_ || queued_bytes_ < most_bytes; });
}

void Recorder::flush() {
  std::unique_lock lock(mutex_);
  const uint64_t wanted = ++flushes_asked_;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !is_writing_ || flushes_done_ >= wanted; });
}

std::string Recorder::problem() {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

void Recorder::finish() {
  if (const std::scoped_lock lock(mutex_); !end_) end_ = clock_();
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

}  // namespace earthrise::record
