#pragma once

#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <vector>

namespace earthrise::gpu {

/// One of a valid SPIR-V module's instructions.
struct Instruction {
  /// The first holds its length and its operation.
  std::span<const uint32_t> words;

  [[nodiscard]] spv::Op op() const { return static_cast<spv::Op>(words[0] & spv::OpCodeMask); }
  [[nodiscard]] bool declares(spv::StorageClass storage) const {
    return op() == spv::Op::OpVariable && words[3] == static_cast<uint32_t>(storage);
  }
};

inline constexpr size_t spirv_header_words = 5;

[[nodiscard]] inline std::vector<Instruction> instructions_of(std::span<const uint32_t> code) {
  std::vector<Instruction> instructions;
  for (size_t at = spirv_header_words; at < code.size(); at += instructions.back().words.size())
    instructions.push_back({code.subspan(at, code[at] >> spv::WordCountShift)});
  return instructions;
}

}  // namespace earthrise::gpu
