#pragma once

#include "command/poses.h"
#include "link/cigi/codec.h"
#include "link/entity_types.h"
#include "link/host_clock.h"
#include "link/session.h"

namespace earthrise::link::cigi {

inline constexpr size_t most_host_entities = 4096;

/// When one message holds.
struct Beat {
  /// Seconds by the host's clock.
  double time = 0;
  Timing timing;
  /// A later one came first, so its top-level poses are of no use.
  bool is_stale = false;
};

/// A host's entities: their lives, poses and rates. `id` is always the host's number.
class Entities {
 public:
  /// Is told of an entity just before it goes.
  using Farewell = std::function<void(int id, Desk&)>;
  Entities(const command::Connect& connect, const command::Settings& settings, Farewell farewell);

  void begin(const Beat& beat, int version);
  void take(const EntityControl& control, Desk& desk);
  void take(const EntityPosition& position, Desk& desk);
  void take(const ConformalClampedEntity& clamped, Desk& desk);
  void take(const RateControl& rate, Desk& desk);
  void take(const Trajectory& trajectory, Desk& desk);
  void take(const AccelerationControl& acceleration, Desk& desk);
  /// Applies the message's top-level poses, and then its rates.
  void finish(Desk& desk);
  void reset(Desk& desk);

  /// For a packet that refers to one. The scene's aircraft and entity 0 need no Entity Control. Null is a
  /// fault. Like the next, it is valid until the next command.
  const world::Entity* require(int id, Desk& desk);
  /// Null unless the host has it.
  [[nodiscard]] const world::Entity* find(int id, const Desk& desk) const;
  /// It need not exist yet.
  [[nodiscard]] std::string name_of(int id, const Desk& desk) const;
  [[nodiscard]] bool collides(int id) const;
  /// Whether Entity Control, in the message in hand, has a pose and an animation.
  [[nodiscard]] bool is_version_3() const { return version_ == 3; }

  /// What its type says that a number means. Null for nothing.
  [[nodiscard]] const command::Binding* part_binding(int id, int number) const;
  [[nodiscard]] const command::Binding* component_binding(int id, int number) const;
  [[nodiscard]] const command::Binding* animation_binding(int id, int number) const;

 private:
  struct Known {
    uint32_t label = 0;
    DisType type{};
    const command::EntityType* words = nullptr;
    /// Null unless it is the scene's: then as the host found it.
    std::shared_ptr<const world::Entity> original;
    bool collides = false;
    std::optional<int> parent;
    std::set<int> children;
    /// Those of its acceleration, while it has one.
    std::optional<command::Axes> pulled_in;
    /// The step of its last pose, and the steps between that and the one before.
    int64_t last_step = 0;
    int64_t last_gap = 1;
  };

  Known* known(int id, Desk& desk);
  Known* admit(const EntityControl& control, Desk& desk);
  [[nodiscard]] EntityTypes::Found words_for(const EntityControl& control) const;
  void destroy(int id, Desk& desk);
  void set_parent(int id, std::optional<int> parent);
  void attach(const EntityPosition& position, Desk& desk);
  void set_hidden(int id, bool hidden, Desk& desk) const;
  void accelerate(int id, command::Rates rates, Desk& desk);
  [[nodiscard]] Timing timing_of(Known& entity) const;
  template <class Matches>
  [[nodiscard]] const command::Binding* binding(int id, Matches matches) const;

  int first_index_;
  command::Datum datum_;
  EntityTypes types_;
  Farewell farewell_;
  std::map<int, Known> known_;
  /// The scene's aircraft that the host has destroyed, as it first found them.
  std::map<int, std::shared_ptr<const world::Entity>> put_away_;

  /// Of the message in hand. Steps count the instants that messages have stood for.
  Beat beat_;
  int version_ = 3;
  int64_t step_ = 0;
  std::map<int, command::HostPose> poses_;
  std::multimap<int, command::Rates> rates_;
};

}  // namespace earthrise::link::cigi
