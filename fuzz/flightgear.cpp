#include <cstdint>
#include <cstdlib>

#include "link/flightgear/codec.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace earthrise::link::flightgear;
  const std::optional<Record> record = decode(std::as_bytes(std::span(data, size)));
  if (record && earthrise::command::is_valid(record->pose) && !decode(encode(record->pose))) std::abort();
  return 0;
}
