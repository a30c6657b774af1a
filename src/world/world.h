#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "model/forms/forms.h"
#include "world/light_rig.h"
#include "world/model_library.h"
#include "world/mounts.h"
#include "world/snapshot.h"
#include "world/terrain_sources.h"
#include "world/velocity.h"

namespace earthrise::command {
class Camera;
class ChannelBatch;
class Command;
class Entity;
class LocalFrame;
class PoseBatch;
class Rates;
class ThingBatch;
class Time;
}  // namespace earthrise::command

namespace earthrise::world {

inline constexpr size_t most_entities = 20'000;

/// The state that commands change. For one thread at a time; its snapshots are for any. A copy shares the
/// ground and the models.
class World {
 public:
  /// Opens the ground of all the terrain commands, then applies the others at run time 0, and waits for their
  /// models.
  /// Throws InputError. `log` must outlive this and its snapshots.
  World(std::span<const command::Command> commands, const terrain::GroundOptions& options, Log& log);

  /// Returns how many rows of a batch named an index that no entity has; they change nothing, nor do invalid
  /// ones. Batches and times never throw or touch the disk. Lights may do both, and a command changes nothing
  /// if it throws InputError. A new model loads meanwhile, and shows in a later snapshot; what the same
  /// command says of its parts can then only be warned of. No terrain can be added.
  size_t apply(const command::Command& command, RunTime now);

  /// What was wrong with the first row of a ThingBatch that changed nothing, since this was last called.
  [[nodiscard]] std::string take_refused_row() { return std::exchange(refused_row_, {}); }
  /// From now on it keeps the models that it loads to itself.
  void part_from_copies();

  /// It is told of each later command that does not throw, once that is applied, with the time that it got.
  using Journal = std::function<void(const World&, const command::Command&, RunTime)>;
  void keep_journal(Journal journal) { journal_ = std::move(journal); }

  /// All that commands have changed, for a world that was opened with the same commands, by a program of the
  /// same `state_version`.
  [[nodiscard]] std::string save() const;
  /// Time goes back to when that was saved. It waits for models, and may read from disk. Changes nothing if
  /// it throws InputError.
  /// `locate` gives the name that a file has now, from the one that it had then.
  using Locate = std::function<std::string(const std::string&)>;
  void restore(std::string_view saved, const Locate& locate = {});
  static constexpr int state_version = 4;

  /// Until every entity has the model that commands have named.
  void wait_for_models();

  /// Loads the models of entities that may come, and waits for them. Throws InputError.
  void preload(std::span<const command::Entity> looks);

  [[nodiscard]] bool has_index(int index) const { return id_of_index_.contains(index); }
  /// These three are as commands left them, and valid until the next. The first two may be null.
  [[nodiscard]] const Entity* with_index(int index) const;
  [[nodiscard]] const Entity* named(const std::string& name) const;
  [[nodiscard]] const Snapshot& state() const { return state_; }
  /// All that has been said of an entity's light, or with a null `carrier` of a fixed one. Null if there is
  /// none.
  [[nodiscard]] const command::Light* light_named(const std::string& name, const Entity* carrier) const;
  [[nodiscard]] bool awaits_model(const Entity& entity) const { return awaited_.contains(entity.id); }
  /// Why it has a placeholder; empty if it has none.
  [[nodiscard]] std::string model_problem(const Entity& entity) const;
  [[nodiscard]] bool awaits_models() const { return !awaited_.empty(); }
  /// The same object until something changes. For what moves by itself, see `advanced_to`.
  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot();

 private:
  /// An entity's pose as it was last given, so that a command can change a part of it.
  struct Placement {
    LatLon where;
    double height = 0;
    Datum datum = Datum::sea_level;
    Attitude attitude;
    VelocityEstimator velocity;
    /// It was last placed in the local frame; and if by a batch, when, by the sender's clock. The first four
    /// then mean nothing.
    bool is_local = false;
    std::optional<RunTime> moved;
    /// It stands at the origin only for want of a place.
    bool is_parked = false;
  };

  /// The rest of what has been said of an entity.
  struct Outfit {
    ModelChoice choice;
    std::shared_future<LoadedModel> loaded;
    MountWords mount;
    /// In its own axes.
    model::Box bounds;
  };

  /// Commands that name the controls of a model that has not arrived, with their times.
  using Backlog = std::vector<std::pair<std::shared_ptr<const command::Entity>, RunTime>>;

  struct Saved;

  void adopt_entities(Saved& saved);
  void open_terrains(std::span<const command::Command> commands, const terrain::GroundOptions& options);
  void use_terrain(const std::string& name);
  void open_airfields();
  size_t obey(const command::Command& command);
  void open_entities(std::span<const command::Command> commands);
  void set_time(const command::Time& time);
  /// Returns its id, unless it is removed.
  std::optional<uint32_t> update_entity(const command::Entity& given);
  /// Returns whether the command must wait for the model.
  bool dress(Entity& entity, Outfit& outfit, const command::Entity& change, bool is_new);
  void set_controls_or_warn(Entity& entity, const command::Entity& change, RunTime time) const;
  void remove_entity(uint32_t id);
  /// Gives it the course that follows from a command, once its pose or mount has been changed.
  void steer(Entity& entity, const Entity& before, const command::Entity& change) const;
  /// By rates, clamping and parents.
  [[nodiscard]] Entity advanced(uint32_t id) const;
  /// Absent if it is no place. `utc` may be null.
  [[nodiscard]] std::optional<Pose> in_planet_frame(Pose pose, bool is_j2000, const double* utc) const;
  [[nodiscard]] Placement placement_of(const Pose& pose) const;
  void place(Entity& entity, Placement& placement, const command::Entity& change) const;
  void mount(Entity& entity, MountWords& words, const command::Entity& change) const;
  void take_arrived_models();
  [[nodiscard]] std::vector<uint32_t> children_of(uint32_t id) const;
  /// Of the longest chain of entities down from this one, with itself.
  [[nodiscard]] int links_from(uint32_t id) const;
  /// Before an entity's mount is changed in the state.
  void note_mount(uint32_t id, const std::optional<Mount>& before, const std::optional<Mount>& after);
  void remount_children_of(const Entity& parent);
  size_t set_channels(const command::ChannelBatch& batch);
  size_t move_entities(const command::PoseBatch& batch);
  bool take_row(const command::PoseBatch& batch, int row, Entity& entity, Placement& placement) const;
  [[nodiscard]] const LocalFrame& frame();
  void set_frame(const command::LocalFrame& change);
  void set_camera(const command::Camera& change);
  void set_fittings(const command::Command& command);
  [[nodiscard]] std::optional<command::Entity> without_local_words(const command::Entity& change,
                                                                   const Entity* known);
  void take_thing_words(Entity& entity, const command::Entity& change);
  /// After an entity's model, shape or trace has changed in the state.
  void note_looks(const Entity& entity);
  void widen_extent(const Entity& entity, const Pose& local);
  size_t set_things(const command::ThingBatch& batch);
  void set_aspect(Entity& entity, int aspect, std::span<const double> row);
  void move_locally(Entity& entity, const Pose& own, RunTime clock);
  void extend_trails();
  void leave_marks();
  void form_things();
  void refuse_conflicts(const Entity& entity) const;
  [[nodiscard]] Pose pose_of(const Placement& placement) const;

  Log* log_;
  Journal journal_;
  RunTime now_{0};
  Snapshot state_;
  std::shared_ptr<const Snapshot> published_;
  /// One for each of the snapshot's names, or one with no name.
  std::vector<OpenTerrain> terrains_;
  /// The ids of removed entities.
  std::set<uint32_t> vacant_;
  /// Parents, each with a child.
  std::set<std::pair<uint32_t, uint32_t>> carried_;
  uint32_t next_label_ = first_entity_label;
  /// By id.
  std::vector<Placement> placements_;
  std::vector<Outfit> outfits_;
  /// By id, for the entities whose models are loading.
  std::map<uint32_t, Backlog> awaited_;
  /// How many commands have been put in those since there were none.
  size_t backlogged_ = 0;
  /// By id, for the entities that have any.
  std::map<uint32_t, LightRig> entity_lights_;
  LightRig fixed_lights_;
  std::unordered_map<std::string, uint32_t> id_of_name_;
  std::unordered_map<int, uint32_t> id_of_index_;
  std::shared_ptr<ModelLibrary> models_;
  std::shared_ptr<model::FormShelf> forms_ = std::make_shared<model::FormShelf>();
  /// The ids of shapes whose models are out of date, of entities with traces, and of those with effects.
  std::set<uint32_t> unformed_;
  std::set<uint32_t> traced_;
  std::set<uint32_t> marked_;
  std::string refused_row_;
  /// While it is, models are waited for, and parents may be yet to come.
  bool is_opening_ = true;
};

}  // namespace earthrise::world
