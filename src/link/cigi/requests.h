#pragma once

#include "link/cigi/answers.h"
#include "link/cigi/entities.h"

namespace earthrise::link::cigi {

/// One-off requests in a message; requests that repeat, with collision segments; collision volumes; and
/// responses that wait for a Start of Frame.
inline constexpr size_t most_requests = 2048;
inline constexpr size_t most_standing = 2048;
inline constexpr size_t most_volumes = 1024;
inline constexpr size_t most_waiting = 8192;

/// A host's requests and collision shapes. They are answered on another thread, and the responses wait here
/// for the next Start of Frame.
class Requests {
 public:
  Requests(const command::Connect& connect, Entities& entities);

  void take(const HatHotRequest& request, Desk& desk);
  void take(const LosSegmentRequest& request, Desk& desk);
  void take(const LosVectorRequest& request, Desk& desk);
  void take(const PositionRequest& request, Desk& desk);
  void take(const CollisionSegmentDefinition& segment, Desk& desk);
  void take(const CollisionVolumeDefinition& volume, Desk& desk);

  /// What repeats is asked after each frame, and again after each message, so that its response is of the
  /// host's newest poses. Of each cause, only one such question waits at a time.
  enum class Cause { message, frame };
  /// Leaves at most one question.
  void ask(Cause cause, uint32_t host_frame, Desk& desk);
  void post(Packet notification);
  /// Adds the responses that are ready, as far as they fit. It ends a frame.
  void deliver(std::vector<std::byte>& datagram, const Dialect& dialect);

  void forget(int id);
  void reset();

 private:
  enum class Topic { height, sight, position, segment, volumes };
  /// With the numbers that tell its requests apart.
  using Key = std::tuple<Topic, int, int>;

  struct Standing {
    Request request;
    int period = 1;
    uint64_t due = 0;
    bool was_asked = false;
  };
  struct Mailbox;
  struct Batch;

  /// A period of 0 is once, and ends any earlier request of the key.
  void add(const Key& key, Request request, int period, Desk& desk);
  void add_due(Batch& batch);

  Terms terms_;
  Entities& entities_;
  uint64_t frame_ = 0;
  std::vector<Request> once_;
  std::map<Key, Standing> standing_;
  /// By entity and number.
  std::map<std::pair<int, int>, CollisionVolumeDefinition> volumes_;
  std::shared_ptr<Mailbox> mailbox_;
  /// By cause. They expire when the question has been answered or dropped.
  std::array<std::weak_ptr<const Batch>, 2> in_hand_;
};

}  // namespace earthrise::link::cigi
