#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.h"
#include "core/utc.h"
#include "geo/pose.h"
#include "model/model.h"
#include "sky/ephemeris.h"
#include "terrain/ground.h"
#include "terrain/land/plan.h"
#include "world/articulation.h"
#include "world/course.h"
#include "world/effects.h"
#include "world/environment.h"
#include "world/lights.h"
#include "world/things.h"

namespace earthrise::features {
class Fixtures;
}

namespace earthrise::world {

namespace database {
class Database;
}
using Databases = std::vector<std::shared_ptr<const database::Database>>;

/// Labels 0 and 1 are the sky and the terrain.
inline constexpr uint32_t first_entity_label = 2;

/// Where one entity is carried on another.
struct Mount {
  uint32_t parent = 0;
  /// Of the parent's model; -1 for the model itself.
  int node = -1;
  /// In the parent's body axes, with that node at rest.
  Pose pose;
  /// In the same axes, between its last poses in a batch: metres and radians a second.
  glm::dvec3 velocity{0};
  glm::dvec3 spin{0};
};

/// As the schema describes them.
enum class Clamp { none, level, conformal };

/// The plane that touches the ground, or the still water over it, in the planet frame.
struct Footing {
  glm::dvec3 point{0};
  glm::dvec3 normal{0};
  terrain::GroundKind kind = terrain::GroundKind::grass;
  /// Lakes are water too, but have no waves to ride.
  bool is_sea = false;
};

/// Names of what an entity wears, as the schema describes them.
struct Attire {
  struct Skin {
    std::string texture;
    std::string replaces;
  };
  std::vector<Skin> skins;
  std::string material;
};

struct Entity {
  /// Its place among the entities. Once it is removed, another may take that.
  uint32_t id = 0;
  /// In order of creation, and never used again.
  uint32_t label = first_entity_label;
  std::string name;
  /// The host's number for it; -1 for scenery.
  int index = -1;
  bool main = false;
  /// Where the eye sits, in body axes.
  glm::dvec3 eye{0};
  /// Never null. Entities with the same model share it.
  std::shared_ptr<const model::Model> model;
  /// Of a sphere about its origin that holds the model, however commands have moved its parts.
  double radius = 0;
  /// Until the scene or a host gives it a position, `pose` means nothing and it is not drawn.
  bool placed = false;
  /// In the planet frame.
  Pose pose;
  /// Metres a second in the planet frame, between the host's last poses.
  glm::dvec3 velocity{0};
  /// The body in the SPICE kernels that it follows; empty for none.
  std::string spice;
  /// Its turn from the axes of that body's flight.
  Attitude attitude_in_flight;
  /// For all its materials, in place of their own.
  std::optional<model::Shading> shading;
  /// Its bounced light is baked.
  bool is_baked = false;
  /// Which of its model's lights are switched on.
  model::Circuits circuits;
  /// Those that commands gave it, in body axes. Null if there are none.
  std::shared_ptr<const LightGroups> lights;
  Articulation articulation;
  std::optional<Mount> mount;
  /// Null if it stays where it is put. For a child, it is of its mount's pose.
  std::shared_ptr<const Course> course;
  /// Until `advanced_to` has stood it on the ground, its pose is over the ellipsoid instead.
  Clamp clamp = Clamp::none;
  bool hidden = false;
  bool carrier_is_hidden = false;
  /// It is only a vacant place: unplaced, with an empty model and no name.
  bool is_removed = false;

  /// Null unless it is a shape, whose model and radius follow from this.
  std::shared_ptr<const Thing> thing;
  /// For a shape, its stretch and the turn from its own axes.
  glm::dmat3 body_from_model{1};
  Coat coat;
  /// Null unless it leaves a trace.
  std::shared_ptr<const Trail> trail;
  /// Null unless it leaves ruts.
  std::shared_ptr<const Tracks> tracks;
  uint32_t mask = 1;
  /// Radians a second about the planet's axes, between its last poses in the local frame.
  glm::dvec3 spin{0};
  /// Null unless it has particles, downwash or a wake. `advanced_to` then finds what lies under it.
  std::shared_ptr<const Effects> effects;
  std::optional<Footing> over;
  /// Null unless it has skins or a material.
  std::shared_ptr<const Attire> attire;
  /// The path that it follows, or empty; and the seconds by which it is ahead there.
  std::string path;
  double lead = 0;

  /// Whether it is drawn, and met by rays.
  [[nodiscard]] bool shown() const { return placed && !hidden && !carrier_is_hidden; }
};

struct Fittings;
struct LocalFrame;
struct Signals;
struct Views;

struct TerrainName {
  std::string name;
  int number = 0;
};

/// UTC as it runs on from the last time that it was set.
struct Calendar {
  RunTime since{0};
  std::optional<Utc> utc;
  double rate = 1;

  [[nodiscard]] std::optional<Utc> utc_at(RunTime time) const;
};

/// The world at one instant. It never changes, so any thread may hold it.
struct Drape;

struct Snapshot {
  std::shared_ptr<const terrain::Ground> ground;
  /// In id order.
  std::vector<Entity> entities;
  /// Fixed lights, in the planet frame. Null if there are none.
  std::shared_ptr<const LightGroups> lights;
  Calendar calendar;
  /// Never null.
  std::shared_ptr<const sky::Ephemeris> ephemeris = std::make_shared<const sky::Ephemeris>();
  Environment environment;
  /// Their ground is part of `ground`. A `database::Pager` turns them into entities.
  Databases databases{};
  /// The named terrains, and the place among them of the one in use.
  std::vector<TerrainName> terrains{};
  size_t terrain = 0;
  /// Null while hosts have said nothing of any. See views.h.
  std::shared_ptr<const Views> views{};
  /// Without one, `ground` is a bare Moon that only carries the local frame: it is neither drawn nor met.
  bool has_planet = true;
  /// Null on a planet until something needs it. See local_frame.h.
  std::shared_ptr<const LocalFrame> frame{};
  /// In the local frame, all the room that what is placed in it has taken so far.
  std::optional<model::Box> extent{};
  /// Of the terrain in use; null for none.
  std::shared_ptr<const Drape> drape{};
  std::shared_ptr<const features::Fixtures> fixtures{};
  /// Each is null while there are none. See fittings.h and signals.h.
  std::shared_ptr<const Fittings> fittings{};
  std::shared_ptr<const Signals> signals{};

  /// Absent while nobody has set a time.
  [[nodiscard]] std::optional<Utc> utc_at(RunTime time) const { return calendar.utc_at(time); }
  /// Null if there is none. It may not be placed yet.
  [[nodiscard]] const Entity* main_entity() const;
};

}  // namespace earthrise::world
