#pragma once

#include <memory>
#include <vector>

#include "media/image.h"

namespace earthrise::command {
class Emitter;
}

namespace earthrise::features {

inline constexpr int most_particles_of_emitter = 100'000;

/// A stretch of run time in which an emitter's words stay the same. Its particles keep those words for life.
struct Spell {
  /// Seconds.
  double since = 0;
  /// How many were born before it.
  double born = 0;
  /// With those of its preset; the rate is 0 while it is off.
  std::shared_ptr<const command::Emitter> words;
};

struct Emitter {
  /// All that has been said of it.
  std::shared_ptr<const command::Emitter> said;
  /// Oldest first, for as long as their particles live. Never empty.
  std::vector<Spell> spells;
  /// Null for a puff.
  std::shared_ptr<const media::Image> texture;

  /// Seconds; of the longest-lived.
  [[nodiscard]] double lifetime() const;
};

/// `before` may be null. One that starts at time 0 has always been on. It may read a texture, and throws
/// InputError.
[[nodiscard]] Emitter emitter_after(const Emitter* before, const command::Emitter& change, double now);

}  // namespace earthrise::features
