#include "gpu/branch_guard.h"

#include <map>
#include <optional>

#include "gpu/spirv.h"

namespace earthrise::gpu {
namespace {

using spv::Op;

/// Bits that no input has: -1.8e-32 as a float, and over two thousand million as a whole number.
constexpr uint32_t unheard_of = 0x8abc1234;

class BranchGuard {
 public:
  explicit BranchGuard(std::span<const uint32_t> code)
      : instructions_(instructions_of(code)), guarded_(code.begin(), code.begin() + spirv_header_words) {}

  std::vector<uint32_t> run() && {
    for (size_t n = 0; n < instructions_.size(); ++n) {
      const Instruction& it = instructions_[n];
      take_note_of(it);
      if (it.op() == Op::OpFunction && input_ && constant_ == 0)
        constant_ = add(Op::OpConstant, input_->scalar, {unheard_of});
      // Nothing may stand between a branch and the word of where its ways meet again.
      const bool merges = it.op() == Op::OpSelectionMerge || it.op() == Op::OpLoopMerge;
      const Instruction& branch = merges ? instructions_[++n] : it;
      const bool is_guarded = input_ && branch.op() == Op::OpBranchConditional &&
                              (it.op() == Op::OpSelectionMerge || !counts_to_a_constant(branch.words[1]));
      const uint32_t condition = is_guarded ? guard(branch.words[1]) : 0;
      if (merges) copy(it);
      copy(branch);
      if (is_guarded) guarded_[guarded_.size() - branch.words.size() + 1] = condition;
    }
    return std::move(guarded_);
  }

 private:
  /// Ids.
  struct Input {
    uint32_t variable;
    uint32_t type;
    uint32_t scalar;
  };

  void take_note_of(const Instruction& it) {
    const Op op = it.op();
    if (op >= Op::OpTypeBool && op <= Op::OpTypePointer) definitions_[it.words[1]] = it;
    if (op == Op::OpConstant || (op >= Op::OpIEqual && op <= Op::OpFUnordGreaterThanEqual))
      definitions_[it.words[2]] = it;
    if (op == Op::OpTypeBool) bool_ = it.words[1];
    if (input_ || !it.declares(spv::StorageClass::Input)) return;
    const uint32_t type = definitions_.at(it.words[1]).words[3];
    const uint32_t scalar = is(type, Op::OpTypeVector) ? definitions_.at(type).words[2] : type;
    if (is(scalar, Op::OpTypeFloat) || is(scalar, Op::OpTypeInt)) input_ = {it.words[2], type, scalar};
  }

  [[nodiscard]] bool is(uint32_t id, Op op) const {
    return definitions_.contains(id) && definitions_.at(id).op() == op;
  }

  /// Such a loop is left for the driver to unroll.
  [[nodiscard]] bool counts_to_a_constant(uint32_t condition) const {
    return definitions_.contains(condition) && is(definitions_.at(condition).words[4], Op::OpConstant);
  }

  uint32_t guard(uint32_t condition) {
    const auto [variable, type, scalar] = input_.value();
    uint32_t value = add(Op::OpLoad, type, {variable});
    if (type != scalar) value = add(Op::OpCompositeExtract, scalar, {value, 0});
    const uint32_t always =
        add(is(scalar, Op::OpTypeInt) ? Op::OpINotEqual : Op::OpFUnordNotEqual, bool_, {value, constant_});
    return add(Op::OpLogicalAnd, bool_, {condition, always});
  }

  /// Returns the id of its result.
  uint32_t add(Op op, uint32_t type, std::initializer_list<uint32_t> operands) {
    constexpr size_t next_id_at = 3;
    const uint32_t id = guarded_[next_id_at]++;
    const auto length = static_cast<uint32_t>(3 + operands.size());
    guarded_.insert(guarded_.end(), {length << spv::WordCountShift | static_cast<uint32_t>(op), type, id});
    guarded_.insert(guarded_.end(), operands);
    return id;
  }

  void copy(const Instruction& it) { guarded_.insert(guarded_.end(), it.words.begin(), it.words.end()); }

  std::vector<Instruction> instructions_;
  std::vector<uint32_t> guarded_;
  /// Types, constants and comparisons, by id.
  std::map<uint32_t, Instruction> definitions_;
  std::optional<Input> input_;
  uint32_t bool_ = 0;
  uint32_t constant_ = 0;
};

}  // namespace

std::vector<uint32_t> with_guarded_branches(std::span<const uint32_t> code) {
  return BranchGuard(code).run();
}

}  // namespace earthrise::gpu
