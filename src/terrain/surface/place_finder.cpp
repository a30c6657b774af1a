#include "terrain/surface/place_finder.h"

#include <algorithm>
#include <utility>

namespace earthrise::terrain {

void PlaceFinder::make_runs() {
  constexpr uint32_t length = 16;
  const auto side = static_cast<uint32_t>(patch_.side);
  for (auto first = places_.begin(); first != places_.end();) {
    const auto end =
        std::lower_bound(first, places_.end(), std::min(*first + length, (*first / side + 1) * side));
    const std::span<const uint32_t> places(std::exchange(first, end), end);
    Run& run = runs_.emplace_back(Run{places, patch_.up[places[places.size() / 2]], 0});
    for (const uint32_t place : places)
      run.radius = std::max(run.radius, glm::distance(run.centre, patch_.up[place]));
  }
}

std::span<const uint32_t> PlaceFinder::near(const Cap& cap) {
  if (cap.angle >= patch_.extent.angle) return places_;
  if (runs_.empty()) make_runs();
  found_.clear();
  for (const Run& run : runs_) {
    // No chord is longer than its arc.
    if (glm::distance(run.centre, cap.centre) <= run.radius + cap.angle)
      found_.insert(found_.end(), run.places.begin(), run.places.end());
  }
  return found_;
}

}  // namespace earthrise::terrain
