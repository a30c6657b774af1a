#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <span>

// Numbers in datagrams. The caller checks that they lie within the bytes.
namespace earthrise::link {

template <class Number>
[[nodiscard]] Number number_at(std::span<const std::byte> bytes, size_t offset, std::endian order) {
  assert(offset + sizeof(Number) <= bytes.size());
  std::array<std::byte, sizeof(Number)> own{};
  std::ranges::copy(bytes.subspan(offset, own.size()), own.begin());
  if (order != std::endian::native) std::ranges::reverse(own);
  return std::bit_cast<Number>(own);
}

template <class Number>
void put_number(std::span<std::byte> bytes, size_t offset, Number number, std::endian order) {
  assert(offset + sizeof(Number) <= bytes.size());
  auto own = std::bit_cast<std::array<std::byte, sizeof(Number)>>(number);
  if (order != std::endian::native) std::ranges::reverse(own);
  std::ranges::copy(own, bytes.subspan(offset).begin());
}

}  // namespace earthrise::link
