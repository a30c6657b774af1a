#include "terrain/shadows/sunlight.h"

#include <atomic>
#include <future>

#include "terrain/shadows/disc.h"
#include "terrain/shadows/skyline_tracer.h"

namespace earthrise::terrain {

std::vector<float> visible_fractions(const Ground& ground, std::span<const Receiver> receivers,
                                     const glm::dvec3& light, double angular_radius,
                                     const std::stop_token& stop) {
  constexpr size_t page_budget = size_t{256} << 20;
  constexpr size_t batch = 256;
  // A light with no size still needs room to tell above from below.
  const double radius = std::max(angular_radius, 1e-7);
  Relief relief(ground, Filter::bilinear, page_budget);
  std::vector<float> fractions(receivers.size(), NAN);
  std::atomic<size_t> taken = 0;
  const auto work = [&] {
    ReliefReader reader(relief, stop);
    for (size_t first = 0; (first = taken.fetch_add(batch)) < receivers.size();) {
      if (stop.stop_requested()) throw Stopped();
      for (size_t i = first; i < std::min(first + batch, receivers.size()); ++i) {
        if (!std::isfinite(glm::dot(receivers[i].position, light))) continue;
        const double clearance = trace_clearance(reader, receivers[i], light, 1.001 * radius);
        fractions[i] = static_cast<float>(visible_share(clearance, radius));
      }
    }
  };

  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  try {
    for (std::future<void>& worker : workers) worker.get();
  } catch (const Stopped&) {
    return {};
  }
  return fractions;
}

}  // namespace earthrise::terrain
