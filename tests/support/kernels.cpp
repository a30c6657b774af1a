#include "support/kernels.h"

#include <bit>
#include <cstdint>

namespace earthrise::testing {
namespace {

constexpr size_t daf_record = 1024;

template <class Number>
void append_numbers(std::string& bytes, std::initializer_list<Number> numbers) {
  for (const Number number : numbers)
    bytes.append(std::bit_cast<std::array<char, sizeof(Number)>>(number).data(), sizeof(Number));
}

/// A record about the file, one of summaries and one of names; then for each line, a segment of type 2 with
/// one Chebyshev record of degree 1.
std::string daf_of(const std::vector<Line>& lines, bool is_spk) {
  constexpr int32_t j2000 = 1;
  constexpr int32_t type = 2;
  std::string summaries;
  std::string data;
  const auto next_address = [&] { return static_cast<int32_t>((3 * daf_record + data.size()) / 8 + 1); };
  append_numbers<double>(summaries, {0, 0, static_cast<double>(lines.size())});
  for (const Line& line : lines) {
    const int32_t first = next_address();
    const double half = (line.end - line.begin) / 2;
    append_numbers(data, {line.begin + half, half});
    for (size_t axis = 0; axis < 3; ++axis)
      append_numbers(data, {line.start[axis] + line.rate[axis] * half, line.rate[axis] * half});
    append_numbers<double>(data, {line.begin, 2 * half, 8, 1});
    append_numbers(summaries, {line.begin, line.end});
    if (is_spk) {
      append_numbers<int32_t>(summaries, {line.subject, line.centre, j2000, type, first, next_address() - 1});
    } else {
      append_numbers<int32_t>(summaries, {line.subject, j2000, type, first, next_address() - 1, 0});
    }
  }
  std::string head = is_spk ? "DAF/SPK " : "DAF/PCK ";
  append_numbers<int32_t>(head, {2, is_spk ? 6 : 5});
  head.append(60, ' ');
  append_numbers<int32_t>(head, {2, 2, next_address()});
  head += std::endian::native == std::endian::little ? "LTL-IEEE" : "BIG-IEEE";
  head.resize(daf_record);
  summaries.resize(daf_record);
  return head + summaries + std::string(daf_record, ' ') + data;
}

}  // namespace

std::string spk_of(const std::vector<Line>& lines) { return daf_of(lines, true); }
std::string pck_of(const std::vector<Line>& lines) { return daf_of(lines, false); }

bool built_with_cspice() { return WITH_CSPICE != 0; }

}  // namespace earthrise::testing
