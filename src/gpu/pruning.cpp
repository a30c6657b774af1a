#include "gpu/pruning.h"

#include <map>
#include <spirv-tools/optimizer.hpp>

#include "gpu/spirv.h"

namespace earthrise::gpu {
namespace {

/// Passes that begin by fixing the constants and dropping the branches that those rule out.
class Pruner {
 public:
  explicit Pruner(std::span<const int32_t> constants) {
    std::unordered_map<uint32_t, std::vector<uint32_t>> values;
    for (uint32_t id = 0; id < constants.size(); ++id) values[id] = {static_cast<uint32_t>(constants[id])};
    then(spvtools::CreateSetSpecConstantDefaultValuePass(values));
    then(spvtools::CreateFreezeSpecConstantValuePass());
    then(spvtools::CreateFoldSpecConstantOpAndCompositePass());
    then(spvtools::CreateDeadBranchElimPass());
    // Users' materials come as the compiler left them, with calls and variables.
    then(spvtools::CreateWrapOpKillPass());
    then(spvtools::CreateMergeReturnPass());
    then(spvtools::CreateInlineExhaustivePass());
    then(spvtools::CreateEliminateDeadFunctionsPass());
    then(spvtools::CreateScalarReplacementPass());
    then(spvtools::CreateSSARewritePass());
    then(spvtools::CreateSimplificationPass());
    // What that proved constant decides further branches.
    then(spvtools::CreateDeadBranchElimPass());
    then(spvtools::CreateSimplificationPass());
    then(spvtools::CreateAggressiveDCEPass());
  }

  void then(spvtools::Optimizer::PassToken pass) { optimizer_.RegisterPass(std::move(pass)); }

  /// Returns whether it could.
  [[nodiscard]] bool run(std::span<const uint32_t> code, std::vector<uint32_t>& result) {
    optimizer_.SetMessageConsumer(
        [](spv_message_level_t, const char*, const spv_position_t&, const char*) {});
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    return optimizer_.Run(code.data(), code.size(), &result, options);
  }

 private:
  spvtools::Optimizer optimizer_{SPV_ENV_VULKAN_1_2};
};

/// Those of the inputs, or of the outputs, that a shader reads. A matrix takes one for each column.
std::set<uint32_t> locations_read(std::span<const uint32_t> code, spv::StorageClass storage) {
  using enum spv::Op;
  // All by id. A pointer into a variable has that variable's locations.
  std::map<uint32_t, uint32_t> first_location;
  std::map<uint32_t, uint32_t> columns;
  std::map<uint32_t, std::set<uint32_t>> locations;
  std::set<uint32_t> read;
  for (const Instruction& it : instructions_of(code)) {
    const spv::Op op = it.op();
    const std::span<const uint32_t> words = it.words;
    if (op == OpDecorate && words[2] == static_cast<uint32_t>(spv::Decoration::Location))
      first_location[words[1]] = words[3];
    if (op == OpTypeMatrix) columns[words[1]] = words[3];
    if (op == OpTypePointer) columns[words[1]] = std::max(columns[words[3]], 1U);
    if (it.declares(storage) && first_location.contains(words[2])) {
      for (uint32_t column = 0; column < columns[words[1]]; ++column)
        locations[words[2]].insert(first_location[words[2]] + column);
    }
    if ((op != OpAccessChain && op != OpLoad) || !locations.contains(words[3])) continue;
    const std::set<uint32_t>& pointed_at = locations[words[3]];
    (op == OpLoad ? read : locations[words[2]]).insert(pointed_at.begin(), pointed_at.end());
  }
  return read;
}

}  // namespace

std::optional<PrunedShaders> pruned(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment,
                                    std::span<const int32_t> constants) {
  PrunedShaders shaders;
  // The optimizer would drop a store to a varying that the vertex shader itself reads back.
  std::set<uint32_t> read = locations_read(vertex, spv::StorageClass::Output);
  if (!fragment.empty()) {
    if (!Pruner(constants).run(fragment, shaders.fragment)) return {};
    read.merge(locations_read(shaders.fragment, spv::StorageClass::Input));
  }
  std::unordered_set<uint32_t> varyings(read.begin(), read.end());
  std::unordered_set<uint32_t> built_ins;
  Pruner pruner(constants);
  pruner.then(spvtools::CreateEliminateDeadOutputStoresPass(&varyings, &built_ins));
  pruner.then(spvtools::CreateAggressiveDCEPass(false, true));
  if (!pruner.run(vertex, shaders.vertex)) return {};
  shaders.attributes = locations_read(shaders.vertex, spv::StorageClass::Input);
  return shaders;
}

}  // namespace earthrise::gpu
