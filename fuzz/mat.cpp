#include <algorithm>
#include <cmath>
#include <cstdint>
#include <sstream>
#include <tuple>

#include "core/error.h"
#include "scene/modelica/result.h"

namespace {

/// A small whole result: real ones are too large to mutate well.
std::string seed_result() {
  std::string bytes;
  const auto add = [&](int32_t type, int32_t rows, std::string_view name, const auto& all) {
    const int32_t header[] = {type, rows, static_cast<int32_t>(all.size()) / rows, 0,
                              static_cast<int32_t>(name.size() + 1)};
    bytes.append(reinterpret_cast<const char*>(header), sizeof header).append(name).push_back('\0');
    bytes.append(reinterpret_cast<const char*>(all.data()), all.size() * sizeof all[0]);
  };
  add(51, 4, "Aclass", std::string("A1 bt. ir1 na  Tj  re  ac  nt  so   r   y   "));
  add(51, 1, "name", std::string("tabc"));
  add(20, 2, "dataInfo", std::vector{0, 1, 1, 2, 2, 2, 2, -2});
  add(0, 2, "data_1", std::vector<double>{0, 7, 9, 7});
  add(10, 2, "data_2", std::vector<float>{0, 1, 1, 2, 1, 3, 2, 4, 3, 5, 4, 6, 5, 7});
  return bytes;
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  if (size < 20 || seed % 100 == 0) size = seed_result().copy(reinterpret_cast<char*>(data), max_size);
  return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::istringstream file({reinterpret_cast<const char*>(data), size});
  const std::vector<std::string> names{"time", "a", "b", "c", "b "};
  try {
    const auto result = earthrise::scene::modelica::read_result(file, names, 10);
    const std::vector<double>& times = result.times;
    if (times.empty() || !std::ranges::is_sorted(times) || !std::isfinite(times.back())) std::abort();
    for (size_t n = 0; n < names.size(); ++n) std::ignore = result.value(n, times.size() - 1);
  } catch (const earthrise::InputError&) {
    return 0;
  }
  return 0;
}
