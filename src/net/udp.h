#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <system_error>
#include <vector>

#include "core/clock.h"
#include "net/address.h"
#include "net/descriptor.h"

namespace earthrise::net {

struct Datagram {
  /// Valid until the socket's next `receive`.
  std::span<const std::byte> bytes;
  Address sender;
  /// When the kernel took it in, however long it then lay in the queue.
  WallClock::time_point arrival;
};

/// A UDP socket that never blocks. Any thread may `send` while one other uses `receive`.
class UdpSocket {
 public:
  /// Binds; port 0 takes any free one. A multicast group is joined on every interface. Programs may share a
  /// multicast or broadcast address, and no other. Throws InputError with the cause and the cure.
  [[nodiscard]] static UdpSocket listen(const Address& address);
  /// A socket for sending to any kind of address.
  [[nodiscard]] static UdpSocket sender();

  /// With the port that was really bound.
  [[nodiscard]] Address address() const;
  /// The next datagram, if one is waiting.
  [[nodiscard]] std::optional<Datagram> receive();
  [[nodiscard]] std::error_code send(const Address& to, std::span<const std::byte> bytes) const;

  /// For `poll`.
  [[nodiscard]] int descriptor() const { return descriptor_.get(); }

 private:
  UdpSocket();

  Descriptor descriptor_;
  std::vector<std::byte> buffer_;
};

}  // namespace earthrise::net
