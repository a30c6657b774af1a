#pragma once

#include <istream>
#include <optional>
#include <span>
#include <string>
#include <vector>

// A simulation's result: a MATLAB level 4 file in the "trajectory" layout.
namespace earthrise::scene::modelica {

struct Variable {
  bool is_found = false;
  /// Among the result's series; absent if it never changes.
  std::optional<size_t> series;
  /// 1 or -1 for a series, and otherwise its value.
  double factor = 0;
};

struct Result {
  /// Seconds, finite and never falling. There is at least one. An event has two that are equal.
  std::vector<double> times;
  /// Each has a value for every time, which need not be finite.
  std::vector<std::vector<double>> series;
  /// One for each name that was asked for.
  std::vector<Variable> variables;

  size_t variables_in_file = 0;
  size_t samples_in_file = 0;
  std::optional<double> planned_stop;
  std::vector<std::string> warnings;

  [[nodiscard]] double value(size_t variable, size_t sample) const {
    const Variable& it = variables[variable];
    return it.series ? it.factor * series[*it.series][sample] : it.factor;
  }
};

/// Keeps only the named variables, and thins the samples if those hold more than `most_numbers`. Blanks in
/// names do not count. Throws InputError; the caller adds the file's name to that and to the warnings.
[[nodiscard]] Result read_result(std::istream& file, std::span<const std::string> names,
                                 size_t most_numbers = size_t{1} << 25);

}  // namespace earthrise::scene::modelica
