#include "scene/modelica/mat_file.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/error.h"

namespace earthrise::scene::modelica {
namespace {

constexpr std::array<uint64_t, 6> element_sizes{8, 4, 4, 2, 2, 1};

template <class Number>
Number number_in(const std::string& bytes, size_t index) {
  Number number;
  std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
  return number;
}

}  // namespace

double Elements::operator[](size_t index) const {
  switch (precision) {
    case 0:
      return number_in<double>(bytes, index);
    case 1:
      return number_in<float>(bytes, index);
    case 2:
      return number_in<int32_t>(bytes, index);
    case 3:
      return number_in<int16_t>(bytes, index);
    case 4:
      return number_in<uint16_t>(bytes, index);
    default:
      return number_in<uint8_t>(bytes, index);
  }
}

MatFile::MatFile(std::istream& stream)
    : stream_(stream), size_(std::max<std::streamoff>(stream.seekg(0, std::ios::end).tellg(), 0)) {}

std::optional<Matrix> MatFile::after(const Matrix& matrix) {
  if (!matrix.is_whole()) return {};
  return matrix_at(matrix.offset + matrix.rows * matrix.columns * element_sizes.at(matrix.precision));
}

Elements MatFile::read(const Matrix& matrix, uint64_t first, uint64_t count) {
  const uint64_t size = element_sizes.at(matrix.precision);
  if (first + count <= matrix.room) {
    Elements elements{matrix.precision, std::string(count * size, '\0')};
    if (fill(elements.bytes, matrix.offset + first * size)) return elements;
  }
  throw InputError("it ends within its matrix {}. Simulate the model again.", matrix.name);
}

std::optional<Matrix> MatFile::matrix_at(uint64_t offset) {
  constexpr int32_t longest_name = 64;
  std::string header(20, '\0');
  if (!fill(header, offset)) return {};
  const auto field = [&](size_t index) { return number_in<int32_t>(header, index); };
  const int32_t type = field(0);
  if (type < 0 || type > 51 || type % 10 > 1 || field(1) < 0 || field(2) < 0 || field(3) != 0 ||
      field(4) < 2 || field(4) > longest_name)
    return {};
  std::string name(field(4), '\0');
  if (!fill(name, offset + header.size()) || name.front() == '\0' || name.back() != '\0') return {};
  const uint64_t start = offset + header.size() + name.size();
  return Matrix{name.substr(0, name.find('\0')), type / 10, static_cast<uint64_t>(field(1)),
                static_cast<uint64_t>(field(2)), start,     (size_ - start) / element_sizes.at(type / 10)};
}

bool MatFile::fill(std::string& bytes, uint64_t offset) {
  stream_.clear();
  return offset + bytes.size() <= size_ &&
         stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
}

}  // namespace earthrise::scene::modelica
