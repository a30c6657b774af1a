#include "net/udp.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "core/error.h"

namespace earthrise::net {
namespace {

constexpr size_t largest_datagram = 1 << 16;
// The kernel cuts this down to net.core.rmem_max.
constexpr int receive_queue_bytes = 4 << 20;

struct Interface {
  unsigned index;
  uint32_t ip;
  uint32_t netmask;
};

uint32_t ip_of(const sockaddr* address) {
  return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
}

sockaddr_in to_system(const Address& address) {
  return {.sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.ip)}};
}

Address from_system(const sockaddr_in& address) {
  return {ntohl(address.sin_addr.s_addr), ntohs(address.sin_port)};
}

std::vector<Interface> interfaces() {
  std::vector<Interface> found;
  ifaddrs* list = nullptr;
  if (getifaddrs(&list) != 0) return found;
  for (const ifaddrs* entry = list; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    found.push_back({if_nametoindex(entry->ifa_name), ip_of(entry->ifa_addr), ip_of(entry->ifa_netmask)});
  }
  freeifaddrs(list);
  return found;
}

bool is_broadcast(uint32_t ip) {
  return ip == INADDR_BROADCAST || std::ranges::any_of(interfaces(), [&](const Interface& interface) {
           return ~interface.netmask > 1 && ip == (interface.ip | ~interface.netmask);
         });
}

template <class Value>
bool set_option(int socket, int level, int name, const Value& value) {
  return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

// Simulators often have a network of their own beside the one that the default route takes.
void join_group(int socket, const Address& group) {
  bool joined = false;
  for (const Interface& interface : interfaces()) {
    const ip_mreqn request{.imr_multiaddr = {htonl(group.ip)},
                           .imr_ifindex = static_cast<int>(interface.index)};
    joined = set_option(socket, IPPROTO_IP, IP_ADD_MEMBERSHIP, request) || joined;
  }
  if (!joined) {
    throw InputError("cannot join the multicast group {}: no network interface takes it. Bring one up.",
                     to_string(group));
  }
}

std::string bind_advice(int error) {
  switch (error) {
    case EADDRINUSE:
      return "the port is in use. Stop the program that holds it (`ss -ulpn` names it), or choose another "
             "port.";
    case EADDRNOTAVAIL:
      return "this machine has no such address. Give its own address, not the host's, or 0.0.0.0 for all.";
    case EACCES:
      return "permission denied. Choose a port above 1023.";
    default:
      return std::generic_category().message(error) + ". Check the address.";
  }
}

// The kernel stamps datagrams by the calendar clock, so only their age carries over to the steady one.
WallClock::time_point arrival_of(msghdr& message) {
  const auto calendar_now = std::chrono::system_clock::now().time_since_epoch();
  const WallClock::time_point now = WallClock::now();
  const cmsghdr* control = CMSG_FIRSTHDR(&message);
  if (control == nullptr || control->cmsg_type != SCM_TIMESTAMPNS) return now;
  timespec stamp{};
  std::memcpy(&stamp, CMSG_DATA(control), sizeof stamp);
  const auto age =
      calendar_now - std::chrono::seconds(stamp.tv_sec) - std::chrono::nanoseconds(stamp.tv_nsec);
  return now - std::max<std::chrono::nanoseconds>(age, {});
}

}  // namespace

UdpSocket::UdpSocket()
    : descriptor_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)), buffer_(largest_datagram) {
  if (descriptor() < 0) {
    throw InputError("cannot open a UDP socket: {}. Check the limits that this program runs under.",
                     std::generic_category().message(errno));
  }
}

UdpSocket UdpSocket::listen(const Address& address) {
  UdpSocket result;
  const int socket = result.descriptor();
  const bool multicast = IN_MULTICAST(address.ip);
  if (multicast || is_broadcast(address.ip)) set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
  set_option(socket, SOL_SOCKET, SO_TIMESTAMPNS, 1);
  set_option(socket, SOL_SOCKET, SO_RCVBUF, receive_queue_bytes);
  const sockaddr_in local = to_system(address);
  if (bind(socket, reinterpret_cast<const sockaddr*>(&local), sizeof local) != 0) {
    const std::string advice = bind_advice(errno);
    throw InputError("cannot listen on {}: {}", to_string(address), advice);
  }
  if (multicast) join_group(socket, address);
  return result;
}

UdpSocket UdpSocket::sender() {
  UdpSocket result;
  set_option(result.descriptor(), SOL_SOCKET, SO_BROADCAST, 1);
  return result;
}

Address UdpSocket::address() const {
  sockaddr_in local{};
  socklen_t size = sizeof local;
  getsockname(descriptor(), reinterpret_cast<sockaddr*>(&local), &size);
  return from_system(local);
}

std::optional<Datagram> UdpSocket::receive() {
  sockaddr_in from{};
  iovec data{buffer_.data(), buffer_.size()};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control{};
  msghdr message{.msg_name = &from,
                 .msg_namelen = sizeof from,
                 .msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  const ssize_t size = recvmsg(descriptor(), &message, 0);
  if (size < 0) return {};
  return Datagram{std::span(buffer_).first(size), from_system(from), arrival_of(message)};
}

std::error_code UdpSocket::send(const Address& to, std::span<const std::byte> bytes) const {
  const sockaddr_in remote = to_system(to);
  const auto* target = reinterpret_cast<const sockaddr*>(&remote);
  if (sendto(descriptor(), bytes.data(), bytes.size(), 0, target, sizeof remote) >= 0) return {};
  return {errno, std::generic_category()};
}

}  // namespace earthrise::net
