#pragma once

#include <functional>
#include <memory>
#include <set>

#include "command/schema.pb.h"
#include "link/status.h"
#include "net/udp.h"
#include "world/world.h"

namespace earthrise::query {
class Scene;
}

namespace earthrise::link {

struct Sending {
  net::Address to;
  std::vector<std::byte> bytes;
};

/// Asked on another thread, in order, of the world as the datagram that asked left it. It may outlive its
/// session.
using Question = std::function<std::optional<Sending>(const query::Scene&)>;

/// Each has its counter in `Counters`.
enum class Fault { malformed, unlisted_type, invalid_pose, unknown_index, refused };

/// What a session leaves to be done.
struct Outbox {
  std::vector<Sending> at_once;
  std::vector<Sending> after_frame;
  std::vector<Question> questions;
  /// A command was applied.
  bool has_changed_world = false;
};

class Desk;

struct FrameNews {
  /// The place among the world's terrains of the one that was drawn, and whether all of it in view had
  /// loaded.
  size_t terrain = 0;
  bool is_settled = false;
};

/// One connection's rules and memory. It has no socket and no clock. For one thread at a time.
class Session {
 public:
  virtual ~Session() = default;

  virtual void take(const net::Datagram& datagram, Desk& desk) = 0;
  /// Called at the start, after each datagram and each frame, and at the time that it last returned.
  virtual std::optional<RunTime> tick(Desk& /*desk*/) { return {}; }
  virtual void frame_drawn(const FrameNews& /*news*/, Desk& /*desk*/) {}
};

/// The session of a `connect`, which is one of the settings' own. Throws InputError.
[[nodiscard]] std::unique_ptr<Session> open_session(const command::Connect& connect,
                                                    const command::Settings& settings);

/// All that one session may do: it changes the world, counts faults and warns of each cause once.
class Desk {
 public:
  /// `name` starts warnings. The rest must outlive this.
  Desk(std::string name, world::World& world, Counters& counters, Log& log)
      : name_(std::move(name)), world_(&world), counters_(&counters), log_(&log) {}

  /// Gives the session a datagram that arrived at `time`, and counts it.
  void pass(const net::Datagram& datagram, RunTime time, Session& session);
  /// Before the session is called in any other way.
  void set_time(RunTime time) { now_ = std::max(now_, time); }

  [[nodiscard]] RunTime now() const { return now_; }
  [[nodiscard]] const world::World& world() const { return *world_; }
  /// False if the world refused it, which is a fault.
  bool apply(const command::Command& command);
  /// `complaint` follows "a datagram from ADDRESS". It is shown once for each fault and `topic`, and for only
  /// a few topics.
  void fault(Fault fault, const std::string& complaint, const std::string& topic = {});
  /// The same for what is no fault.
  void warn_once(const std::string& topic, const std::string& complaint);
  /// The datagram had something that a newer one had overtaken.
  void note_stale() { is_stale_ = true; }

  Outbox outbox;

 private:
  void warn(std::optional<Fault> fault, const std::string& topic, const std::string& complaint);

  std::string name_;
  world::World* world_;
  Counters* counters_;
  Log* log_;
  RunTime now_{0};
  /// Of the last datagram.
  net::Address sender_;
  std::set<Fault> faults_;
  bool is_stale_ = false;
  std::map<std::optional<Fault>, std::set<std::string>> warned_;
};

}  // namespace earthrise::link
