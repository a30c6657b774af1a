#pragma once

#include "command/schema.pb.h"
#include "geo/spline.h"
#include "world/snapshot.h"

// Paths, as the world keeps them.
namespace earthrise::world {

struct Route {
  /// All that has been said of it, with its file's words.
  std::shared_ptr<const command::Path> words;
  /// In the planet frame.
  SplinePlan plan;
  /// Absent on a planet.
  std::optional<glm::dvec3> up;
  std::shared_ptr<const Spline> spline;

  [[nodiscard]] const std::string& name() const { return words->name(); }
  [[nodiscard]] Spline::State at(RunTime time, double lead = 0) const {
    return spline->at(to_seconds(time) - words->start() + lead);
  }
  /// Makes the spline. Throws InputError.
  void lay(const Body& body);
};

/// Makes the world's local frame, if there is none yet.
using FrameSource = std::function<const LocalFrame&()>;

/// `before` may be null. It may read a file, and throws InputError.
[[nodiscard]] Route route_after(const Route* before, const command::Path& change, const Snapshot& world,
                                const FrameSource& frame);

/// Null if there is none.
[[nodiscard]] const Route* route_named(const Snapshot& world, const std::string& name);

/// Puts an entity where its path has it, with the trace and the marks that it has left. Returns false if it
/// has none.
bool follow_path(Entity& entity, const Snapshot& world, RunTime time);

}  // namespace earthrise::world
