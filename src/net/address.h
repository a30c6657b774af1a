#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace earthrise::net {

inline constexpr uint32_t loopback_ip = 0x7F000001;

/// An IPv4 address and a port, in the machine's byte order.
struct Address {
  uint32_t ip = loopback_ip;
  uint16_t port = 0;
  bool operator==(const Address&) const = default;
};

[[nodiscard]] constexpr bool is_loopback(const Address& address) { return address.ip >> 24 == 127; }

/// `127.0.0.1`.
[[nodiscard]] std::string ip_to_string(uint32_t ip);
/// `127.0.0.1:5500`.
[[nodiscard]] std::string to_string(const Address& address);

/// Reads a dotted address, or looks up a host name; empty is 127.0.0.1. Throws InputError.
[[nodiscard]] uint32_t resolve_ip(std::string_view host);

struct Endpoint {
  /// In lower case; empty if none was given.
  std::string protocol;
  Address address;
};

/// Reads `PROTOCOL://IP:PORT`, of which only the port is required. Throws InputError.
[[nodiscard]] Endpoint parse_endpoint(std::string_view text);

}  // namespace earthrise::net
