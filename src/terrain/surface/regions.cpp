#include "terrain/surface/regions.h"

#include <algorithm>

namespace earthrise::terrain {

void for_each_region(Grid<uint8_t> marked, bool wraps, const std::function<void(const Region&)>& visit) {
  Region region;
  const auto take_run_at = [&](int x, int y) {
    if (y < 0 || y >= marked.size.y || marked.at(x, y) == 0) return;
    Run run{y, x, x};
    while (run.first > 0 && marked.at(run.first - 1, y) != 0) --run.first;
    while (run.last + 1 < marked.size.x && marked.at(run.last + 1, y) != 0) ++run.last;
    std::fill_n(&marked.at(run.first, y), run.last - run.first + 1, 0);
    region.push_back(run);
  };
  for (int y = 0; y < marked.size.y; ++y) {
    for (int x = 0; x < marked.size.x; ++x) {
      if (marked.at(x, y) == 0) continue;
      region.clear();
      take_run_at(x, y);
      for (size_t next = 0; next < region.size();) {
        const Run run = region[next++];
        for (int column = run.first; column <= run.last; ++column) {
          take_run_at(column, run.y - 1);
          take_run_at(column, run.y + 1);
        }
        if (wraps && run.first == 0) take_run_at(marked.size.x - 1, run.y);
        if (wraps && run.last == marked.size.x - 1) take_run_at(0, run.y);
      }
      visit(region);
    }
  }
}

void paint(const Region& region, uint8_t value, Grid<uint8_t>& grid) {
  for (const Run& run : region) std::fill_n(&grid.at(run.first, run.y), run.last - run.first + 1, value);
}

int64_t area_of(const Region& region) {
  int64_t area = 0;
  for (const Run& run : region) area += run.last - run.first + 1;
  return area;
}

}  // namespace earthrise::terrain
