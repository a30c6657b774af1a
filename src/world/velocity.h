#pragma once

#include <glm/glm.hpp>
#include <optional>

#include "core/clock.h"

namespace earthrise::world {

/// Estimates velocity from successive positions: by the host's clock, or by ours if the host's stands still.
class VelocityEstimator {
 public:
  /// Metres a second. It is 0 at first, after a jump and after the host restarts.
  [[nodiscard]] glm::dvec3 update(const glm::dvec3& position, double host_time, RunTime now);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(last_, velocity_);
  }

 private:
  struct Fix {
    glm::dvec3 position;
    double host_time;
    RunTime run_time;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(position, host_time, run_time);
    }
  };

  std::optional<Fix> last_;
  glm::dvec3 velocity_{0};
};

}  // namespace earthrise::world
