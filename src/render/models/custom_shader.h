#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace earthrise::render {

/// One of the two is empty.
struct CompiledMaterial {
  std::vector<uint32_t> spirv{};
  std::string errors{};
};

/// The models' fragment shader with a material's code in it. Errors start with `name` and their line. Safe
/// from any thread.
[[nodiscard]] CompiledMaterial compile_material(const std::string& code, const std::string& name);

}  // namespace earthrise::render
