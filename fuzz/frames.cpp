#include "net/frames.h"

#include <algorithm>

// The first byte chooses the framing, and each frame follows its length.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace earthrise::net;
  if (size == 0) return 0;
  Unwrapper unwrapper(static_cast<Framing>(data[0] % 5));
  for (auto rest = std::as_bytes(std::span(data, size)).subspan(1); !rest.empty();) {
    const auto frame = rest.subspan(1, std::min(static_cast<size_t>(rest[0]), rest.size() - 1));
    const std::vector<std::byte> own(frame.begin(), frame.end());
    if (const std::optional<Unwrapped> datagram = unwrapper.take(own)) {
      volatile const auto zeros = std::ranges::count(datagram->bytes, std::byte{0});
      std::ignore = zeros;
    }
    rest = rest.subspan(1 + frame.size());
  }
  return 0;
}
