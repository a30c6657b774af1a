#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

namespace earthrise::link {

/// Packs VSAP field by field from the protocol's tables, without the encoder under test.
struct Packet {
  std::vector<std::byte> bytes;

  explicit Packet(int32_t objects, int32_t reply = 0) { put(2.5F).put<int32_t>(-7).put(reply).put(objects); }

  template <class Value>
  Packet& put(Value value) {
    bytes.resize(bytes.size() + sizeof value);
    std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
    return *this;
  }
  Packet& object(int32_t type, int32_t length, int32_t index, int32_t setups = 0, double time = 0) {
    return put(type).put(length).put(index).put(setups).put(time);
  }
  Packet& geo(double lat = 10, double lon = 20, float height = 30, float h = 0, float p = 0, float r = 0) {
    return put(lat).put(lon).put(height).put(h).put(p).put(r);
  }
  /// A MODEL_GEO object as most hosts send it.
  Packet& pose(int32_t index, double time = 0, double lat = 10) {
    return object(1, 0, index, 0, time).geo(lat);
  }
  Packet& filler(size_t size) {
    bytes.resize(bytes.size() + size, std::byte{0x55});
    return *this;
  }
  Packet& setup(int32_t type, size_t size) { return put(type).filler(size - sizeof type); }
};

}  // namespace earthrise::link
