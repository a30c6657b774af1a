#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace earthrise::gpu {

/// The same SPIR-V shader, but that each `if` and loop also depends on an input, in a way that changes
/// nothing. If one depends on uniforms alone, Mesa 22's software driver compiles the shader anew for every
/// draw, and leaks it.
[[nodiscard]] std::vector<uint32_t> with_guarded_branches(std::span<const uint32_t> code);

}  // namespace earthrise::gpu
