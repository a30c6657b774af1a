#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

// MATLAB level 4 files. matio cannot serve: a simulation that dies leaves its last matrix with a header that
// counts too few columns, or none.
namespace earthrise::scene::modelica {

/// Its elements lie column after column.
struct Matrix {
  std::string name;
  /// 0 to 5: float64, float32, int32, int16, uint16, uint8.
  int precision = 0;
  uint64_t rows = 0;
  uint64_t columns = 0;
  uint64_t offset = 0;
  /// How many elements the file has room for from there on.
  uint64_t room = 0;

  [[nodiscard]] bool is_whole() const { return rows * columns <= room; }
};

/// Elements, as the file stores them.
struct Elements {
  int precision = 0;
  std::string bytes;

  [[nodiscard]] double operator[](size_t index) const;
};

class MatFile {
 public:
  /// `stream` must outlive this.
  explicit MatFile(std::istream& stream);

  // These are absent where no header is.
  [[nodiscard]] std::optional<Matrix> first() { return matrix_at(0); }
  [[nodiscard]] std::optional<Matrix> after(const Matrix& matrix);

  /// Throws InputError if the file lacks them.
  [[nodiscard]] Elements read(const Matrix& matrix, uint64_t first, uint64_t count);

 private:
  [[nodiscard]] std::optional<Matrix> matrix_at(uint64_t offset);
  [[nodiscard]] bool fill(std::string& bytes, uint64_t offset);

  std::istream& stream_;
  uint64_t size_;
};

}  // namespace earthrise::scene::modelica
