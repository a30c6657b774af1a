#include "scene/modelica/expression.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::scene::modelica {
namespace {

struct Operation {
  std::string_view name;
  size_t operands;
  Expression::Function function;
};

#define OF_ABC(value)                                                                             \
  []([[maybe_unused]] double a, [[maybe_unused]] double b, [[maybe_unused]] double c) -> double { \
    return value;                                                                                 \
  }

// "siv" and "por" are how OpenModelica spells some array operators.
constexpr auto operators = std::to_array<Operation>({{"add", 2, OF_ABC(a + b)},
                                                     {"sub", 2, OF_ABC(a - b)},
                                                     {"mul", 2, OF_ABC((a * b))},
                                                     {"div", 2, OF_ABC(a / b)},
                                                     {"siv", 2, OF_ABC(a / b)},
                                                     {"pow", 2, OF_ABC(std::pow(a, b))},
                                                     {"por", 2, OF_ABC(std::pow(a, b))},
                                                     {"uminus", 1, OF_ABC(-a)},
                                                     {"and", 2, OF_ABC(a != 0 && b != 0)},
                                                     {"or", 2, OF_ABC(a != 0 || b != 0)},
                                                     {"not", 1, OF_ABC(a == 0)},
                                                     {"less", 2, OF_ABC(a < b)},
                                                     {"lesseq", 2, OF_ABC(a <= b)},
                                                     {"greater", 2, OF_ABC(a > b)},
                                                     {"greatereq", 2, OF_ABC(a >= b)},
                                                     {"equal", 2, OF_ABC(a == b)},
                                                     {"nequal", 2, OF_ABC(a != b)},
                                                     {"if", 3, OF_ABC(a != 0 ? b : c)}});

constexpr auto functions = std::to_array<Operation>({{"sin", 1, OF_ABC(std::sin(a))},
                                                     {"cos", 1, OF_ABC(std::cos(a))},
                                                     {"tan", 1, OF_ABC(std::tan(a))},
                                                     {"asin", 1, OF_ABC(std::asin(a))},
                                                     {"acos", 1, OF_ABC(std::acos(a))},
                                                     {"atan", 1, OF_ABC(std::atan(a))},
                                                     {"atan2", 2, OF_ABC(std::atan2(a, b))},
                                                     {"sinh", 1, OF_ABC(std::sinh(a))},
                                                     {"cosh", 1, OF_ABC(std::cosh(a))},
                                                     {"tanh", 1, OF_ABC(std::tanh(a))},
                                                     {"exp", 1, OF_ABC(std::exp(a))},
                                                     {"log", 1, OF_ABC(std::log(a))},
                                                     {"log10", 1, OF_ABC(std::log10(a))},
                                                     {"sqrt", 1, OF_ABC(std::sqrt(a))},
                                                     {"abs", 1, OF_ABC(std::abs(a))},
                                                     {"sign", 1, OF_ABC((a > 0) - (a < 0))},
                                                     {"floor", 1, OF_ABC(std::floor(a))},
                                                     {"integer", 1, OF_ABC(std::floor(a))},
                                                     {"ceil", 1, OF_ABC(std::ceil(a))},
                                                     {"min", 2, OF_ABC(std::min(a, b))},
                                                     {"max", 2, OF_ABC(std::max(a, b))},
                                                     {"div", 2, OF_ABC(std::trunc(a / b))},
                                                     {"mod", 2, OF_ABC(a - std::floor(a / b) * b)},
                                                     {"rem", 2, OF_ABC(std::fmod(a, b))},
                                                     {"semiLinear", 3, OF_ABC((a * (a >= 0 ? b : c)))},
                                                     {"smooth", 2, OF_ABC(b)},
                                                     {"homotopy", 2, OF_ABC(a)},
                                                     {"noEvent", 1, OF_ABC(a)},
                                                     {"pre", 1, OF_ABC(a)},
                                                     {"Real", 1, OF_ABC(a)},
                                                     {"Integer", 1, OF_ABC(a)}});

#undef OF_ABC

Expression variable_named(std::string_view name, Names& names) {
  return {.variable = names.number_of(std::string(name))};
}

/// Modelica text: a number or a name, perhaps cast to Real.
Expression read_text(const Element& element, Names& names) {
  std::string_view text = element.text;
  for (const std::string_view start : {"/*Real*/(", "DAE.CAST(Real,", "("}) {
    if (text.starts_with(start) && text.ends_with(')'))
      text = trim(text.substr(start.size(), text.size() - start.size() - 1));
  }
  if (text.empty())
    throw InputError("{}: <{}> is empty. Translate the model again.", element.named_at, element.name);
  if (text == "true" || text == "false") return {text == "true" ? 1.0 : 0.0};
  if (const std::optional<double> number = parse_number(text)) return {*number};
  return variable_named(text, names);
}

/// What a tree's element holds, with its wrappers taken off.
struct Branches {
  std::string word;
  std::vector<const Element*> operands;
};

Branches branches_of(const Element& tree) {
  constexpr auto wrappers =
      std::to_array<std::string_view>({"exp1", "exp2", "cond", "then", "else", "expLst"});
  Branches branches{tree.name == "ifexp" ? "if" : ""};
  for (const Element& child : tree.children) {
    if (child.is_attribute) continue;
    if (child.name == "op" || child.name == "path") {
      branches.word = child.text;
    } else if (std::ranges::count(wrappers, child.name) == 0) {
      branches.operands.push_back(&child);
    } else {
      for (const Element& inner : child.children) branches.operands.push_back(&inner);
    }
  }
  return branches;
}

Expression read_tree(const Element& tree, Names& names) {
  const auto [word, operands] = branches_of(tree);
  const bool is_call = tree.name == "call";
  if (is_call && word == "der" && operands.size() == 1)
    return variable_named(fmt::format("der({})", operands[0]->text), names);
  std::string name = is_call ? word : word.substr(0, word.find('_'));
  if (name.starts_with("Modelica.Math.")) name.erase(0, name.rfind('.') + 1);
  const std::span<const Operation> known = is_call ? std::span<const Operation>(functions) : operators;
  const auto found = std::ranges::find(known, name, &Operation::name);
  if (found == known.end() || (is_call && found->operands != operands.size()))
    return variable_named(word + "(...)", names);
  if (found->operands != operands.size()) {
    throw InputError("{}: {} has {} operands, and takes {}. Translate the model again.", tree.named_at, name,
                     operands.size(), found->operands);
  }
  Expression expression{.function = found->function};
  expression.operands.reserve(operands.size());
  for (const Element* operand : operands) expression.operands.push_back(read_expression(*operand, names));
  return expression;
}

}  // namespace

size_t Names::number_of(const std::string& name) {
  const auto [entry, is_new] = numbers_.try_emplace(name, list_.size());
  if (is_new) list_.push_back(name);
  return entry->second;
}

double Expression::at(const Result& result, size_t sample) const {
  if (function == nullptr) return variable ? result.value(*variable, sample) : number;
  std::array<double, 3> values{};
  for (size_t n = 0; n < operands.size(); ++n) values.at(n) = operands[n].at(result, sample);
  return function(values[0], values[1], values[2]);
}

std::optional<size_t> Expression::find(const std::function<bool(size_t)>& test) const {
  if (variable && test(*variable)) return variable;
  for (const Expression& operand : operands) {
    if (const std::optional<size_t> found = operand.find(test)) return found;
  }
  return {};
}

Expression read_expression(const Element& element, Names& names) {
  const auto is_any = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::count(kinds, element.name) > 0;
  };
  if (is_any({"exp", "cref", "bconst", "enum"})) return read_text(element, names);
  if (is_any({"binary", "lbinary", "unary", "lunary", "relation", "ifexp", "call"}))
    return read_tree(element, names);
  throw InputError("{}: <{}> is no kind of value. Write <exp> for a number, or <cref> for a variable.",
                   element.named_at, element.name);
}

}  // namespace earthrise::scene::modelica
