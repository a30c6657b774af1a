#include <cstdint>
#include <cstdlib>

#include "link/cigi/codec.h"

namespace cigi = earthrise::link::cigi;

/// Whatever is decoded can be encoded, and then decodes to as many packets.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const cigi::Message message = cigi::decode(std::as_bytes(std::span(data, size)));
  if ((message.flaw == cigi::Flaw::none) == message.packets.empty()) std::abort();
  std::vector<std::byte> again;
  for (const cigi::Packet& packet : message.packets) cigi::append(again, packet, message.dialect);
  if (cigi::decode(again).packets.size() != message.packets.size()) std::abort();
  return 0;
}
