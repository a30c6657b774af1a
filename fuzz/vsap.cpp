#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "link/vsap/codec.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace earthrise::link::vsap;
  static const TypeTable types{1, {{2, 0}, {7, 48}, {9, 16}}, {{3, 8}, {4, 2}}, {7, 9}, {3}};
  const Decoded decoded = decode(std::as_bytes(std::span(data, size)), types);
  if (decode(encode(decoded.poses), types).poses.size() != decoded.poses.size()) std::abort();
  std::ignore = encode_reply(decoded.version, decoded.kept);
  return 0;
}
