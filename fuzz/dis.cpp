#include <cstdlib>

#include "link/dis/codec.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace earthrise::link::dis;
  for (const EntityState& state : decode(std::as_bytes(std::span(data, size))).states) {
    const Decoded again = decode(encode(state));
    if (again.is_malformed || again.states.at(0).id != state.id ||
        again.states.at(0).parts.size() != state.parts.size())
      std::abort();
  }
  return 0;
}
