#pragma once

#include "link/session.h"

namespace earthrise::link::cigi {

/// The exchange of database numbers, by which a host chooses among the named terrains.
class Handshake {
 public:
  /// Of each IG Control.
  void take(int number, Desk& desk);
  void frame_drawn(const FrameNews& news, const world::Snapshot& world);
  /// For Start of Frame.
  [[nodiscard]] int number(const world::Snapshot& world) const;

 private:
  enum class Load { done, under_way, failed };

  /// The host's last number, and the last that was not 0.
  int heard_ = 0;
  int wanted_ = 0;
  Load load_ = Load::done;
};

}  // namespace earthrise::link::cigi
