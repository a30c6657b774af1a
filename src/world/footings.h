#pragma once

#include <map>
#include <utility>

#include "core/work_queue.h"
#include "world/snapshot.h"

// What clamped entities stand on.
namespace earthrise::world {

/// It may read from disk.
[[nodiscard]] Footing footing_at(const terrain::Ground& ground, const LatLon& where);

/// The plane through the waves under the ends and sides of an entity's hull; on land, the same footing.
[[nodiscard]] Footing afloat(const Footing& still, const Entity& entity, const Environment& around,
                             RunTime time);

/// `pose` is as if the ellipsoid were the ground.
[[nodiscard]] Pose stood_on(const Footing& footing, const Pose& pose, Clamp clamp, const Body& body);

/// Finds footings on a thread of its own, so that the frame thread never reads a raster. Each entity stands
/// on the plane that was found for it a frame or so before. For one thread.
class Footings {
 public:
  /// By label.
  using Known = std::map<uint32_t, Footing>;

  /// Absent until the first answer, and after a leap or a change of ground.
  [[nodiscard]] std::optional<Footing> under(const Entity& entity, const terrain::Ground& ground,
                                             const LatLon& where);
  /// After each frame's questions.
  void look_up(const std::shared_ptr<const terrain::Ground>& ground);

  /// Those that it has given since it was last asked, so that another can give the same.
  [[nodiscard]] Known take_given() { return std::exchange(given_, {}); }
  /// From now on it gives only these, and looks up none.
  void tell(Known known) { told_ = std::move(known); }

 private:
  Known given_;
  std::optional<Known> told_;
  /// With their labels.
  std::vector<std::pair<uint32_t, LatLon>> asked_;
  /// That the answers are of.
  const terrain::Ground* ground_ = nullptr;
  Known known_;
  std::future<Known> coming_;
  WorkQueue worker_{1};
};

}  // namespace earthrise::world
