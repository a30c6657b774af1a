#pragma once

#include <atomic>

#include "core/work_queue.h"
#include "link/session.h"
#include "query/rays.h"

namespace earthrise::link {

/// Answers hosts' questions in order, on a thread of its own, since that may read from disk. For one thread
/// at a time.
class Answers {
 public:
  /// Of the questions that wait, and their snapshots.
  static constexpr size_t memory_budget = size_t{128} << 20;

  explicit Answers(Log& log) : log_(log), rays_(log) {}

  /// False if too many wait, and these are dropped. `bytes` is the size of the datagram that asked. The
  /// socket must outlive this.
  [[nodiscard]] bool ask(std::vector<Question> questions, size_t bytes, world::World& world, RunTime now,
                         const net::UdpSocket& socket);
  /// How many datagrams' questions were dropped, since they had waited too long.
  [[nodiscard]] uint64_t expired() const { return expired_; }

 private:
  Log& log_;
  query::Rays rays_;
  std::atomic<size_t> waiting_bytes_ = 0;
  std::atomic<uint64_t> expired_ = 0;
  WorkQueue worker_{1};
};

}  // namespace earthrise::link
