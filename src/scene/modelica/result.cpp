#include "scene/modelica/result.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "core/error.h"
#include "scene/modelica/mat_file.h"

namespace earthrise::scene::modelica {
namespace {

/// A matrix as records of equal width: its columns in a binTrans file, and its rows in a binNormal one.
struct Records {
  Elements elements;
  uint64_t count = 0;
  uint64_t width = 0;
  bool are_columns = false;

  [[nodiscard]] double at(uint64_t record, uint64_t field) const {
    return elements[are_columns ? record * width + field : field * count + record];
  }
  /// Without blanks.
  [[nodiscard]] std::string text(uint64_t record) const {
    std::string letters;
    for (uint64_t field = 0; field < width; ++field) {
      const double code = at(record, field);
      if (!(code >= 1 && code <= 255)) break;
      if (code != ' ') letters += static_cast<char>(static_cast<int>(code));
    }
    return letters;
  }
};

class ResultReader {
 public:
  explicit ResultReader(std::istream& stream) : file_(stream) {
    constexpr size_t most_matrices = 64;
    std::optional<Matrix> matrix = file_.first();
    for (size_t n = 0; matrix && n < most_matrices; ++n, matrix = file_.after(*matrix))
      matrices_.try_emplace(matrix->name, *matrix);
    const Records kind = matrices_.contains("Aclass") ? records_of("Aclass") : Records();
    if (kind.count == 0 || kind.text(0) != "Atrajectory") {
      throw InputError(
          "this is not a simulation's result in MATLAB's level 4 format. Simulate the model with "
          "outputFormat=\"mat\", and do not save the file again.");
    }
    is_transposed_ = kind.count > 3 && kind.text(3) == "binTrans";
  }

  Result read(std::span<const std::string> names, size_t most_numbers) && {
    const Matrix& data = matrix_named("data_2");
    find_variables(names, is_transposed_ ? data.rows : data.columns);
    result_.samples_in_file = count_samples(data);
    read_samples(data, std::max<size_t>(most_numbers / fields_.size(), 2));
    keep_rising_times();
    fold_constants();
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Matrix& matrix_named(const std::string& name) const {
    const auto found = matrices_.find(name);
    if (found == matrices_.end())
      throw InputError("it is cut short or damaged before its matrix {}. Simulate the model again.", name);
    return found->second;
  }

  Records records_of(const std::string& name) {
    const Matrix& it = matrix_named(name);
    if (it.rows * it.columns == 0) return {};
    return {file_.read(it, 0, it.rows * it.columns), is_transposed_ ? it.columns : it.rows,
            is_transposed_ ? it.rows : it.columns, is_transposed_};
  }

  void find_variables(std::span<const std::string> names, uint64_t sample_width) {
    const Records known = records_of("name");
    const Records places = records_of("dataInfo");
    const Records constants = matrices_.contains("data_1") ? records_of("data_1") : Records();
    if (places.count != known.count || places.width < 2 || sample_width == 0)
      throw InputError("its names and its numbers do not match. Simulate the model again.");
    result_.variables_in_file = known.count;
    if (constants.count > 1 && std::isfinite(constants.at(1, 0))) result_.planned_stop = constants.at(1, 0);

    std::unordered_multimap<std::string, size_t> wanted;
    for (std::string name : names) {
      std::erase(name, ' ');
      wanted.emplace(std::move(name), wanted.size());
    }
    result_.variables.resize(names.size());
    std::map<uint64_t, size_t> series_of{{0, 0}};
    for (uint64_t n = 0; n < known.count; ++n) {
      const auto [first, last] = wanted.equal_range(n == 0 ? "time" : known.text(n));
      if (first == last) continue;
      const bool is_constant = places.at(n, 0) == 1;
      const double index = places.at(n, 1);
      if (!(std::abs(index) >= 1 &&
            std::abs(index) <= static_cast<double>(is_constant ? constants.width : sample_width)))
        throw InputError("its variable {} points outside its numbers. Simulate the model again.", n + 1);
      const auto field = static_cast<uint64_t>(std::abs(index)) - 1;
      Variable variable{true, {}, std::copysign(1.0, index)};
      if (is_constant) {
        variable.factor *= constants.at(0, field);
      } else {
        variable.series = series_of.try_emplace(field, fields_.size()).first->second;
        if (variable.series == fields_.size()) fields_.push_back(field);
      }
      for (auto each = first; each != last; ++each) result_.variables[each->second] = variable;
    }
  }

  /// The header counts the samples only once the simulation has ended well.
  uint64_t count_samples(const Matrix& data) {
    uint64_t count = is_transposed_ ? data.columns : data.rows;
    if (is_transposed_ && !file_.after(data)) count = data.room / data.rows;
    if (count == 0) throw InputError("it holds no samples. See why the simulation failed at its start.");
    if (is_transposed_ && count != data.columns) {
      result_.warnings.push_back(
          fmt::format("it was not written to its end, so only {} samples play. See if the simulation "
                      "crashed, or is still running.",
                      count));
    }
    return count;
  }

  void read_samples(const Matrix& data, uint64_t most) {
    const uint64_t count = result_.samples_in_file;
    if (count > data.room) throw InputError("it ends within its matrix data_2. Simulate the model again.");
    const uint64_t step = count <= most ? 1 : (count - 2) / (most - 1) + 1;
    const uint64_t kept = (count - 1 + step - 1) / step + 1;
    if (step > 1) {
      result_.warnings.push_back(fmt::format(
          "it has {} samples, so only one in {} is shown. Simulate a shorter time to see them all.", count,
          step));
    }
    const auto sample = [&](uint64_t n) { return std::min(n * step, count - 1); };
    std::vector<std::vector<double>>& series = result_.series;
    series.assign(fields_.size(), std::vector<double>(kept));
    for (uint64_t n = 0; is_transposed_ && n < kept; ++n) {
      const Elements all = file_.read(data, sample(n) * data.rows, data.rows);
      for (size_t s = 0; s < series.size(); ++s) series[s][n] = all[fields_[s]];
    }
    for (size_t s = 0; !is_transposed_ && s < series.size(); ++s) {
      const Elements all = file_.read(data, fields_[s] * count, count);
      for (uint64_t n = 0; n < kept; ++n) series[s][n] = all[sample(n)];
    }
  }

  void keep_rising_times() {
    std::vector<double>& times = result_.times = result_.series[0];
    if (!std::isfinite(times[0])) throw InputError("its first time is no number. Simulate the model again.");
    size_t good = 1;
    for (; good < times.size() && std::isfinite(times[good]); ++good) {
      // An event may be stamped a rounding error before the sample that it follows.
      if (times[good] < times[good - 1] - 1e-6 * std::abs(times[good - 1])) break;
      times[good] = std::max(times[good], times[good - 1]);
    }
    if (good == times.size()) return;
    result_.warnings.push_back(fmt::format(
        "its times are damaged after {:g} s, so it ends there. Simulate the model again.", times[good - 1]));
    times.resize(good);
    for (std::vector<double>& values : result_.series) values.resize(good);
  }

  void fold_constants() {
    std::vector<bool> varies(result_.series.size());
    for (size_t s = 0; s < varies.size(); ++s)
      varies[s] =
          std::ranges::adjacent_find(result_.series[s], std::not_equal_to()) != result_.series[s].end();
    for (Variable& variable : result_.variables) {
      if (variable.series && !varies[*variable.series])
        variable = {true, {}, variable.factor * result_.series[*variable.series][0]};
    }
  }

  MatFile file_;
  std::map<std::string, Matrix> matrices_;
  bool is_transposed_ = false;
  /// Where each series lies within a sample. The first is the time.
  std::vector<uint64_t> fields_{0};
  Result result_;
};

}  // namespace

Result read_result(std::istream& file, std::span<const std::string> names, size_t most_numbers) {
  return ResultReader(file).read(names, most_numbers);
}

}  // namespace earthrise::scene::modelica
