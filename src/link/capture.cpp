#include "link/capture.h"

#include <pcap/pcap.h>

#include <fstream>

#include "core/error.h"
#include "link/dis/codec.h"
#include "link/flightgear/codec.h"
#include "link/wire.h"
#include "net/frames.h"

namespace earthrise::link {
namespace {

std::optional<net::Framing> framing_of(int link_type) {
  switch (link_type) {
    case DLT_EN10MB:
      return net::Framing::ethernet;
    case DLT_LINUX_SLL:
      return net::Framing::linux_cooked;
    case DLT_LINUX_SLL2:
      return net::Framing::linux_cooked_2;
    case DLT_NULL:
    case DLT_LOOP:
      return net::Framing::loopback;
    case DLT_RAW:
    case DLT_IPV4:
    case DLT_IPV6:
      return net::Framing::bare;
    default:
      return {};
  }
}

/// A message starts with IG Control or Start of Frame.
std::optional<Recognised> recognise_cigi(std::span<const std::byte> datagram) {
  const auto word = [&](size_t offset) { return number_at<uint16_t>(datagram, offset, std::endian::big); };
  const auto byte = [&](size_t offset) { return static_cast<int>(datagram[offset]); };
  if (datagram.size() % 8 != 0) return {};
  if ((byte(0) == 1 || byte(0) == 101) && (byte(1) == 16 || byte(1) == 24) && byte(2) == 3)
    return {{command::PROTOCOL_CIGI, byte(0) == 1}};
  if ((word(0) == 0x1800 || word(0) == 0x0018) && (word(2) == 0 || word(2) == 0xFFFF) && byte(4) == 4)
    return {{command::PROTOCOL_CIGI, word(2) == 0}};
  return {};
}

/// It has no signature, so this asks only for a header that makes sense.
std::optional<Recognised> recognise_vsap(std::span<const std::byte> datagram) {
  const auto version = number_at<float>(datagram, 0, std::endian::little);
  const auto objects = number_at<uint32_t>(datagram, 12, std::endian::little);
  const bool has_version = version == 0 || (version > 1e-3F && version < 1e6F);
  if (!has_version || objects > (datagram.size() - 16) / 24 || (objects == 0 && datagram.size() > 16))
    return {};
  return {{command::PROTOCOL_VSAP, objects > 0}};
}

}  // namespace

bool is_capture(const std::filesystem::path& file) {
  std::array<std::byte, 4> start{};
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(start.data()), start.size());
  return std::ranges::any_of(std::array{std::endian::big, std::endian::little}, [&](std::endian order) {
    const auto magic = number_at<uint32_t>(start, 0, order);
    return magic == 0xA1B2C3D4 || magic == 0xA1B23C4D || magic == 0x0A0D0D0A;
  });
}

CaptureGaps read_capture(const std::filesystem::path& file,
                         const std::function<bool(const Captured&)>& take) {
  std::array<char, PCAP_ERRBUF_SIZE> error{};
  const std::unique_ptr<pcap_t, decltype(&pcap_close)> capture(
      pcap_open_offline_with_tstamp_precision(std::filesystem::absolute(file).c_str(),
                                              PCAP_TSTAMP_PRECISION_NANO, error.data()),
      pcap_close);
  if (!capture)
    throw InputError("{}: this is not a capture that can be read ({}). Save it again with Wireshark.",
                     file.string(), error.data());
  const std::optional<net::Framing> framing = framing_of(pcap_datalink(capture.get()));
  if (!framing) {
    throw InputError(
        "{}: its frames are of link type {}, which is not read. Capture on an Ethernet or loopback "
        "interface, or on \"any\".",
        file.string(), pcap_datalink(capture.get()));
  }
  net::Unwrapper unwrapper(*framing);
  pcap_pkthdr* header = nullptr;
  const u_char* frame = nullptr;
  int status = 0;
  while ((status = pcap_next_ex(capture.get(), &header, &frame)) == 1) {
    const auto datagram = unwrapper.take(std::as_bytes(std::span(frame, header->caplen)));
    const double time =
        static_cast<double>(header->ts.tv_sec) + 1e-9 * static_cast<double>(header->ts.tv_usec);
    if (datagram && !take({time, datagram->port, datagram->bytes})) break;
  }
  return {unwrapper.incomplete(), status == PCAP_ERROR ? pcap_geterr(capture.get()) : ""};
}

std::optional<Recognised> recognise(std::span<const std::byte> datagram) {
  if (datagram.size() < 16) return {};
  if (flightgear::decode(datagram)) return {{command::PROTOCOL_FLIGHTGEAR}};
  if (const auto cigi = recognise_cigi(datagram)) return cigi;
  if (const dis::Decoded pdus = dis::decode(datagram);
      !pdus.states.empty() || (!pdus.is_malformed && number_at<uint16_t>(datagram, 8, std::endian::big) != 0))
    return {{command::PROTOCOL_DIS}};
  return recognise_vsap(datagram);
}

}  // namespace earthrise::link
