#include "net/udp.h"

#include <net/if.h>
#include <net/route.h>
#include <netinet/in.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include <array>
#include <cstring>
#include <thread>

#include "support/files.h"

namespace earthrise::net {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::input_error_of;

void send_text(const UdpSocket& socket, const Address& to, std::string_view text) {
  EXPECT_EQ(socket.send(to, std::as_bytes(std::span(text))), std::error_code());
}

std::optional<Datagram> await_datagram(UdpSocket& socket) {
  pollfd watched{socket.descriptor(), POLLIN};
  poll(&watched, 1, 20000);
  return socket.receive();
}

std::string await_text(UdpSocket& socket) {
  const auto datagram = await_datagram(socket);
  if (!datagram) return "nothing came";
  return {reinterpret_cast<const char*>(datagram->bytes.data()), datagram->bytes.size()};
}

// Loopback is then the only interface, and the default route.
bool raise_loopback() {
  const UdpSocket socket = UdpSocket::sender();
  std::array<char, 3> name{"lo"};
  ifreq flags{};
  std::memcpy(flags.ifr_name, name.data(), name.size());
  flags.ifr_flags = IFF_UP | IFF_MULTICAST;
  rtentry route{};
  route.rt_dst.sa_family = route.rt_genmask.sa_family = AF_INET;
  route.rt_flags = RTF_UP;
  route.rt_dev = name.data();
  return ioctl(socket.descriptor(), SIOCSIFFLAGS, &flags) == 0 &&
         ioctl(socket.descriptor(), SIOCADDRT, &route) == 0;
}

/// Runs `body` in a child process that has a network of its own, from which nothing can escape.
void in_private_network(void (*body)()) {
  constexpr int refused = 77;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    if (unshare(CLONE_NEWNET) != 0 && unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0) _exit(refused);
    if (!raise_loopback()) _exit(errno == EPERM ? refused : 1);
    EXPECT_NO_THROW(body());
    std::fflush(nullptr);
    _exit(::testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  if (WIFEXITED(status) && WEXITSTATUS(status) == refused)
    GTEST_SKIP() << "the kernel refuses a network namespace";
  EXPECT_EQ(status, 0);
}

void expect_two_viewers_to_hear(const char* ip) {
  UdpSocket first = UdpSocket::listen({resolve_ip(ip), 5500});
  UdpSocket second = UdpSocket::listen({resolve_ip(ip), 5500});
  UdpSocket host = UdpSocket::listen({loopback_ip, 0});
  send_text(UdpSocket::sender(), first.address(), ip);
  EXPECT_EQ(await_text(first), ip);
  EXPECT_EQ(await_text(second), ip);
  send_text(first, host.address(), "reply");
  EXPECT_EQ(await_text(host), "reply");
}

TEST(Endpoint, OnlyThePortIsRequired) {
  const Endpoint full = parse_endpoint("VSAP://239.1.2.3:5500/");
  EXPECT_EQ(full.protocol, "vsap");
  EXPECT_EQ(full.address, (Address{0xEF010203, 5500}));
  for (const char* text : {"vsap://:7", "localhost:7", "7"}) {
    EXPECT_EQ(to_string(parse_endpoint(text).address), "127.0.0.1:7");
  }
}

TEST(Endpoint, BadPortsAndAddressesAreRefused) {
  for (const char* text : {"", "vsap://127.0.0.1", "127.0.0.1:65536", "127.0.0.1:-1", "127.0.0.1:55x"}) {
    EXPECT_THAT(input_error_of([&] { std::ignore = parse_endpoint(text); }),
                HasSubstr("a port from 0 to 65535"));
  }
  for (const char* text : {"127.0.0.300:1", "127.1:1", "[::1]:1"}) {
    EXPECT_THAT(input_error_of([&] { std::ignore = parse_endpoint(text); }),
                HasSubstr("not an IPv4 address"));
  }
}

TEST(Udp, DatagramsArriveWholeWithTheirSender) {
  UdpSocket viewer = UdpSocket::listen({});
  const UdpSocket host = UdpSocket::listen({});
  EXPECT_FALSE(viewer.receive());
  for (const size_t size : {0, 65507}) {
    send_text(host, viewer.address(), std::string(size, 'x'));
    const auto datagram = await_datagram(viewer);
    ASSERT_TRUE(datagram);
    EXPECT_EQ(datagram->bytes.size(), size);
    EXPECT_EQ(datagram->sender, host.address());
  }
}

TEST(Udp, ArrivalIsWhenTheKernelGotItNotWhenItWasRead) {
  using std::chrono::milliseconds;
  UdpSocket socket = UdpSocket::listen({});
  bool stamped_early = false;
  // The kernel starts stamping a little after it is first asked to.
  for (int attempt = 0; attempt < 500 && !stamped_early; ++attempt) {
    const auto before_sending = WallClock::now();
    send_text(socket, socket.address(), "x");
    std::this_thread::sleep_for(milliseconds(10));
    const auto before_reading = WallClock::now();
    const WallClock::time_point arrival = await_datagram(socket).value().arrival;
    stamped_early = arrival > before_sending - milliseconds(1) && arrival < before_reading - milliseconds(5);
  }
  EXPECT_TRUE(stamped_early);
}

TEST(Udp, AUnicastPortInUseIsAnErrorWithACure) {
  const UdpSocket first = UdpSocket::listen({});
  EXPECT_THAT(input_error_of([&] { std::ignore = UdpSocket::listen(first.address()); }),
              AllOf(HasSubstr(to_string(first.address())), HasSubstr("in use"), HasSubstr("another port")));
}

TEST(Udp, AnotherMachinesAddressIsAnErrorWithACure) {
  in_private_network([] {
    EXPECT_THAT(input_error_of([] { std::ignore = UdpSocket::listen({resolve_ip("192.0.2.1"), 5500}); }),
                HasSubstr("no such address"));
  });
}

TEST(Udp, ViewersShareABroadcastPort) {
  in_private_network([] {
    expect_two_viewers_to_hear("127.255.255.255");
    expect_two_viewers_to_hear("255.255.255.255");
  });
}

TEST(Udp, ViewersShareAMulticastGroupAndHearNoOther) {
  in_private_network([] {
    UdpSocket other_group = UdpSocket::listen({resolve_ip("239.9.9.9"), 5500});
    expect_two_viewers_to_hear("239.1.2.3");
    EXPECT_FALSE(other_group.receive());
  });
}

}  // namespace
}  // namespace earthrise::net
