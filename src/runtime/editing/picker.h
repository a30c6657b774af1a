#pragma once

#include "core/work_queue.h"
#include "query/rays.h"
#include "runtime/editing/places.h"

namespace earthrise::runtime {

/// What lies under a pixel.
struct Pick {
  /// In the planet frame.
  glm::dvec3 point{0};
  /// Degrees from level; and metres from the eye.
  double slope = 0;
  double range = 0;
  /// Empty for the ground, or with no planet the floor.
  std::string entity{};
};

/// Finds that on a worker, since it may read from disk. For the frame thread.
class Picker {
 public:
  /// Absent for the sky.
  using Then = std::function<void(const std::optional<Pick>&)>;

  /// `log` must outlive this.
  explicit Picker(Log& log) : rays_(log, size_t{96} << 20) {}

  /// The ray passes through the entity named `ignored`.
  void ask(const Sight& sight, glm::dvec2 pixel, const std::string& ignored, Then then);
  /// Calls those whose answers have come, in order.
  void deliver();
  [[nodiscard]] bool is_busy() const { return !waiting_.empty(); }

 private:
  query::Rays rays_;
  std::deque<std::pair<std::future<std::optional<Pick>>, Then>> waiting_;
  WorkQueue worker_{1};
};

}  // namespace earthrise::runtime
