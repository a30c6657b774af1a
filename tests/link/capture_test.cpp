#include "link/capture.h"

#include <cstdlib>

#include "core/files.h"
#include "link/connect.h"
#include "link/play.h"
#include "net/frames.h"
#include "net/udp.h"
#include "support/files.h"
#include "support/vsap_packet.h"

namespace earthrise::link::capture_test {

using ::testing::HasSubstr;

/// Wireshark's own tool wraps the datagrams.
std::filesystem::path capture_of(const testing::TempDir& folder, const std::vector<Packet>& packets,
                                 const std::string& options) {
  std::string dump;
  for (const Packet& packet : packets) {
    dump += "0000";
    for (const std::byte byte : packet.bytes) dump += fmt::format(" {:02x}", static_cast<int>(byte));
    dump += '\n';
  }
  const std::filesystem::path file = folder / "capture";
  EXPECT_EQ(std::system(fmt::format("text2pcap -q {} -u 40000,5501 '{}' '{}' >/dev/null 2>&1", options,
                                    folder.write("dump.txt", dump).string(), file.string())
                            .c_str()),
            0);
  return file;
}

TEST(Capture, OnlyWhatHostsSentIsPlayedFromEitherFormat) {
  const testing::TempDir folder;
  const Packet pose = Packet(1).pose(0);
  for (const char* options : {"-F pcap", "-F pcapng", "-F pcapng -6 ::1,::1", "-F nsecpcap -l 101"}) {
    const auto file = capture_of(folder, {pose, Packet(0), Packet(900).filler(3), pose}, options);
    ASSERT_TRUE(is_capture(file));
    net::UdpSocket viewer = net::UdpSocket::listen({});
    const command::Connect to = parse_connect(to_string(viewer.address()));
    EXPECT_EQ(play_capture(file, to, {}, false), 2) << options;
    EXPECT_TRUE(std::ranges::equal(viewer.receive().value().bytes, pose.bytes));
    EXPECT_EQ(play_capture(file, to, {.port = 5501}, false), 4);
    EXPECT_THAT(testing::input_error_of([&] {
                  play_capture(file, parse_connect("dis://" + to_string(viewer.address())), {}, false);
                }),
                HasSubstr("no whole datagram from a dis host"));
    const std::string bytes = read_file(file);
    const auto cut = folder.write("cut", bytes.substr(0, bytes.size() - 20));
    EXPECT_THAT(testing::input_error_of([&] { play_capture(cut, to, {}, false); }),
                HasSubstr("damaged after the 1 datagrams"));
  }
}

TEST(Capture, FragmentsAreJoinedInAnyOrderBehindAVlanTag) {
  const auto frame = [](int flags_and_offset, std::vector<int> data) {
    std::vector<int> all(12);
    all.insert(all.end(), {0x81,
                           0,
                           0,
                           5,
                           8,
                           0,
                           0x45,
                           0,
                           0,
                           20 + static_cast<int>(data.size()),
                           0,
                           9,
                           flags_and_offset >> 8,
                           flags_and_offset & 255,
                           64,
                           17,
                           0,
                           0,
                           127,
                           0,
                           0,
                           1,
                           127,
                           0,
                           0,
                           1});
    all.insert(all.end(), data.begin(), data.end());
    std::vector<std::byte> bytes(all.size() + 6);
    std::ranges::transform(all, bytes.begin(), [](int value) { return static_cast<std::byte>(value); });
    return bytes;
  };
  net::Unwrapper unwrapper(net::Framing::ethernet);
  EXPECT_FALSE(unwrapper.take(frame(1, {7, 8, 9})));
  EXPECT_EQ(unwrapper.incomplete(), 1);
  const net::Unwrapped datagram = unwrapper.take(frame(0x2000, {0, 1, 0x0B, 0xB8, 0, 11, 0, 0})).value();
  EXPECT_EQ(datagram.port, 3000);
  EXPECT_TRUE(std::ranges::equal(datagram.bytes, std::array{std::byte{7}, std::byte{8}, std::byte{9}}));
  EXPECT_EQ(unwrapper.incomplete(), 0);
}

}  // namespace earthrise::link::capture_test
