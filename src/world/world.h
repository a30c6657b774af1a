#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "world/light_rig.h"
#include "world/snapshot.h"
#include "world/velocity.h"

namespace earthrise::command {
class Command;
class Entity;
class PoseBatch;
class Time;
}  // namespace earthrise::command

namespace earthrise::world {

/// The state that commands change. For one thread at a time; its snapshots are for any.
class World {
 public:
  /// Opens the ground of all the terrain commands, then applies the others at run time 0.
  /// Throws InputError. `log` must outlive this and its snapshots.
  World(std::span<const command::Command> commands, const terrain::GroundOptions& options, Log& log);

  /// Returns how many poses named an index that no entity has; they change nothing, nor do invalid ones.
  /// Poses and times never throw or touch the disk. An entity or light command may do both, and changes
  /// nothing if it throws InputError. The terrain cannot be changed.
  size_t apply(const command::Command& command, RunTime now);

  [[nodiscard]] bool has_index(int index) const { return id_of_index_.contains(index); }
  /// The same object until something changes. Spacecraft are where they began: see `with_spacecraft_at`.
  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot();

 private:
  /// An entity's pose as it was last given, so that a command can change a part of it.
  struct Placement {
    LatLon where;
    double height = 0;
    Datum datum = Datum::sea_level;
    Attitude attitude;
    VelocityEstimator velocity;
  };

  struct SharedModel {
    std::shared_ptr<const model::Model> model;
    double radius = 0;
  };

  void set_time(const command::Time& time);
  void update_entity(const command::Entity& change);
  size_t move_entities(const command::PoseBatch& batch);
  void refuse_conflicts(const Entity& entity) const;
  [[nodiscard]] const SharedModel& shared_model(const std::string& name);
  [[nodiscard]] Pose pose_of(const Placement& placement) const;

  Log* log_;
  RunTime now_{0};
  Snapshot state_;
  std::shared_ptr<const Snapshot> published_;
  /// By id.
  std::vector<Placement> placements_;
  /// By id, for the entities that have any.
  std::map<uint32_t, LightRig> entity_lights_;
  LightRig fixed_lights_;
  std::unordered_map<std::string, uint32_t> id_of_name_;
  std::unordered_map<int, uint32_t> id_of_index_;
  std::map<std::string, SharedModel> models_;
};

}  // namespace earthrise::world
