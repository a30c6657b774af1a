#pragma once

#include <array>
#include <memory>

#include "core/clock.h"
#include "model/posture.h"

namespace earthrise::world {

/// A number that runs on from when it was last set.
struct Running {
  double value = 0;
  /// Each second.
  double rate = 0;
  RunTime since{0};

  [[nodiscard]] double at(RunTime time) const { return value + rate * to_seconds(time - since); }
};

/// What a command has said of one control.
struct Drive {
  int control = 0;
  Running running;
  /// Otherwise a clip stops at its ends.
  bool loops = true;
};

/// The channels before the lights', which are an entity's circuits.
inline constexpr size_t moving_channels = static_cast<size_t>(model::Channel::navigation_lights);

/// How commands have left an entity's parts, switches and clips.
struct Articulation {
  /// A channel that has not been set leaves its controls at rest.
  std::array<std::optional<float>, moving_channels> channels;
  /// The integral of the rotors' channel over time, which spinning links follow.
  Running rotor_seconds;
  /// Null: the model's own.
  std::shared_ptr<const std::vector<model::Link>> rig;
  /// They overrule the rig. Null if there are none.
  std::shared_ptr<const std::vector<Drive>> drives;
  /// The controls whose parts are not shown. Null if there are none.
  std::shared_ptr<const std::vector<int>> hidden;
};

struct Entity;

[[nodiscard]] const std::vector<model::Link>& rig_of(const Entity& entity);

/// Fills `values` with those of its model's controls, and returns whether any differs from its rest.
bool values_at(const Entity& entity, RunTime time, std::vector<double>& values);

/// As the model's own, but without the parts that commands have hidden.
void take_posture(const Entity& entity, model::Values values, const model::Sight& sight,
                  model::Posture& posture);

}  // namespace earthrise::world
