#pragma once

#include <span>

#include "world/snapshot.h"

// Height, line of sight and contact, on the CPU and at full resolution. An answer depends only on the
// question and the snapshot. All is safe from any thread, and may read from disk, so never ask on the frame
// thread.
namespace earthrise::query {

struct Footing {
  /// The solid ground and the water's surface with its waves, in metres over the ellipsoid. There is no water
  /// on land.
  double height = 0;
  std::optional<double> water_height;
  /// Of the solid ground: a unit vector in the planet frame.
  glm::dvec3 normal{0, 0, 1};
  /// False beyond all rasters and databases, and for a place that is not a number.
  bool has_data = false;
};

/// Metres. A larger sphere counts as this large.
inline constexpr double largest_radius = 1000;

/// One with a number that is not finite hits nothing.
struct Segment {
  /// In the planet frame.
  glm::dvec3 from{0};
  glm::dvec3 to{0};
  /// Of a sphere whose centre moves along it; 0 for a line of sight.
  double radius = 0;
  /// The id of an entity to pass through, with all that it carries.
  std::optional<uint32_t> ignored{};
  /// It meets only the entities whose masks share a bit with this. That of the ground and all on it is 1.
  uint32_t mask = ~0U;
};

struct Hit {
  /// Metres that the centre travels. It is 0 from under the ground or the sea, and for a sphere that touches
  /// at the start.
  double range = 0;
  /// On the surface, and the unit normal there on the side of the segment, in the planet frame.
  glm::dvec3 point{0};
  glm::dvec3 normal{0, 0, 1};
  /// Its id. Absent for the ground, the sea, databases and rocks.
  std::optional<uint32_t> entity{};
  bool is_water = false;
};

/// The caches, which fill as questions come. They serve any snapshot, and follow a change of terrain.
class Rays {
 public:
  /// `log` must outlive this. The budget is in bytes.
  explicit Rays(Log& log, size_t memory_budget = size_t{384} << 20);
  ~Rays();

  /// In the caches now.
  [[nodiscard]] size_t bytes() const;

 private:
  friend class Scene;
  class Caches;
  std::unique_ptr<Caches> caches_;
};

/// The world at one instant, to ask questions of. Cheap to make and to copy.
class Scene {
 public:
  /// `rays` must outlive this. The snapshot's poses are already those of `now`, which moves only parts.
  Scene(Rays& rays, std::shared_ptr<const world::Snapshot> world, RunTime now);

  [[nodiscard]] const world::Snapshot& world() const { return *world_; }
  [[nodiscard]] RunTime now() const { return now_; }

  /// The ground of the rasters and databases, without buildings, rocks or entities.
  [[nodiscard]] Footing footing_at(const LatLon& where) const;
  /// The first of the ground, still water, a database, a fixture, a rock or an entity.
  [[nodiscard]] std::optional<Hit> first_hit(const Segment& segment) const;

  /// The same answers, in order, with no lock taken between them while the ground is cached.
  [[nodiscard]] std::vector<Footing> footings_at(std::span<const LatLon> places) const;
  [[nodiscard]] std::vector<std::optional<Hit>> first_hits(std::span<const Segment> segments) const;

 private:
  class Obstacles;
  std::shared_ptr<const world::Snapshot> world_;
  RunTime now_;
  std::shared_ptr<Obstacles> obstacles_;
};

}  // namespace earthrise::query
