#pragma once

#include <functional>
#include <unordered_map>

#include "scene/modelica/result.h"
#include "scene/xml.h"

namespace earthrise::scene::modelica {

/// The variables that a scene names, each once.
class Names {
 public:
  size_t number_of(const std::string& name);
  [[nodiscard]] const std::vector<std::string>& list() const { return list_; }

 private:
  std::vector<std::string> list_;
  std::unordered_map<std::string, size_t> numbers_;
};

/// A number, a variable, or a function of up to three others. False and true are 0 and 1.
struct Expression {
  using Function = double (*)(double, double, double);

  double number = 0;
  std::optional<size_t> variable;
  Function function = nullptr;
  std::vector<Expression> operands;

  [[nodiscard]] double at(const Result& result, size_t sample) const;
  /// The first of its variables that passes.
  [[nodiscard]] std::optional<size_t> find(const std::function<bool(size_t)>& test) const;
};

/// A function or a text that it cannot work out becomes a variable of that name, which no result has. Throws
/// InputError.
[[nodiscard]] Expression read_expression(const Element& element, Names& names);

}  // namespace earthrise::scene::modelica
