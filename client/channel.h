#pragma once

#include <deque>
#include <zmq.hpp>

#include "failure.h"
#include "launch.h"

namespace earthrise::client {

/// The connection to a viewer: numbers requests, counts what is in flight, and gathers what comes back. Once
/// the viewer is lost, every call throws the same Failure. For one thread at a time.
class Channel {
 public:
  /// Starts any viewer, and says hello. Throws Failure.
  explicit Channel(const Options& options);

  /// Never waits.
  void send(wire::Request& request);
  /// Sends it, and waits for its reply.
  [[nodiscard]] const wire::Reply& ask(wire::Request& request);
  /// Takes what has come, without waiting.
  void listen();
  /// Until few enough bytes are in flight.
  void wait_for_room();
  /// Whether the viewer is there, and has nearly caught up.
  [[nodiscard]] bool is_clear() const { return is_welcome_ && unanswered_.size() < 2; }
  /// After the last request.
  void part();

  void throw_if_lost() const;
  /// The first since the last call.
  void throw_any_refusal();
  [[nodiscard]] std::optional<wire::Event> next_event();

 private:
  /// Returns whether a reply came, in a short while or at once.
  bool receive(zmq::recv_flags flags);
  void take_reply();
  void check_viewer();
  void check_silence();
  template <class Predicate>
  void wait_until(const Predicate& is_done);
  [[noreturn]] void lose(int code, const std::string& message);

  std::chrono::duration<double> timeout_;
  Address address_;
  std::unique_ptr<Launch> launch_;
  zmq::context_t context_;
  zmq::socket_t socket_{context_, zmq::socket_type::dealer};
  /// Tells of a disconnection.
  zmq::socket_t monitor_{context_, zmq::socket_type::pair};
  Clock::time_point last_checked_;
  /// Or when a reply was first owed, if that is later.
  Clock::time_point last_heard_;
  bool is_welcome_ = false;
  std::optional<Failure> loss_;

  uint64_t last_number_ = 0;
  /// Bytes, from the start: sent, sent when a reply was last asked for, and known to be taken.
  uint64_t sent_ = 0;
  uint64_t asked_ = 0;
  uint64_t taken_ = 0;
  /// The numbers of the requests that await replies, each with `sent_` then.
  std::deque<std::pair<uint64_t, uint64_t>> unanswered_;
  wire::Reply reply_;
  std::optional<std::string> refusal_;
  std::deque<wire::Event> events_;
};

}  // namespace earthrise::client
