#include "cluster/peer.h"

namespace earthrise::cluster {
namespace {
namespace peering {

using namespace std::chrono_literals;
using State = NodeStatus::State;

constexpr uint64_t most_frames_behind = 240;
constexpr size_t most_bytes_behind = size_t{256} << 20;
constexpr RunTime silence = 3s;
/// One that misses twice within this is left to itself for as long, so that it seldom holds up the others.
constexpr RunTime rest = 2s;
/// A model that is still loading, or a snapshot on its way, is no cause for a complaint.
constexpr RunTime longest_disagreement = 5s;

}  // namespace peering
}  // namespace

void Peer::hear(uint64_t frame, bool wants_world, Time now) {
  heard_ = now;
  if (frame > taken_ && frame <= sent_) {
    taken_ = frame;
    bytes_behind_ = 0;
  }
  // It may have asked before the world that is on its way came.
  wants_world_ = wants_world_ || !is_fed_ || (wants_world && frame >= fresh_);
}

void Peer::take_ready(double milliseconds, bool agrees, Time now) {
  drawn_ = taken_;
  status_.frame_ms += (milliseconds - status_.frame_ms) / (++status_.frames < 3 ? 1 : 4);
  if (agrees || !disagrees_since_) disagrees_since_ = agrees ? std::nullopt : std::optional(now);
  if (status_.state == peering::State::in_step || status_.state == peering::State::refused) return;
  const bool keeps_up = is_fed_ && milliseconds < 1000 * to_seconds(deadline_) && now >= rests_until_;
  // Its first frames compile shaders.
  const bool is_new = status_.frames < 3;
  status_.state = keeps_up ? peering::State::in_step
                  : is_new ? peering::State::joining
                           : peering::State::late;
}

void Peer::note_sent(uint64_t frame, size_t bytes, bool is_fresh, Time now) {
  if (is_fresh) {
    if (!is_fed_) taken_ = frame - 1, bytes_behind_ = 0;
    fresh_ = frame;
    is_fed_ = true;
    wants_world_ = false;
    ++status_.snapshots;
  }
  // One that has just come back may still be drawing the frame before.
  if (status_.state == peering::State::in_step) due_ = now + (drawn_ == sent_ ? 1 : 2) * deadline_;
  sent_ = frame;
  bytes_behind_ += is_fresh ? 0 : bytes;
  is_fed_ = frame - taken_ < peering::most_frames_behind && bytes_behind_ < peering::most_bytes_behind;
}

void Peer::lose() {
  status_.state = peering::State::gone;
  is_fed_ = wants_world_ = false;
  due_.reset();
}

std::optional<Peer::Time> Peer::awaited_until() const { return drawn_ == sent_ ? std::nullopt : due_; }

void Peer::end_frame(Time now) {
  if (awaited_until()) {
    ++status_.missed;
    status_.state = peering::State::late;
    if (last_miss_ && now - *last_miss_ < 2 * (peering::rest + deadline_)) rests_until_ = now + peering::rest;
    last_miss_ = now;
  }
  due_.reset();
}

NodeStatus Peer::status(Time now) const {
  using peering::State;
  NodeStatus status = status_;
  if (status.state == State::late &&
      now - heard_ > std::max<RunTime>(peering::silence, from_seconds(status.frame_ms / 250)))
    status.state = State::silent;
  if (status.state == State::joining && now - heard_ > 10 * peering::silence) status.state = State::silent;
  if (disagrees_since_ && heard_ - *disagrees_since_ > peering::longest_disagreement)
    status.differences.emplace_back("state");
  return status;
}

}  // namespace earthrise::cluster
