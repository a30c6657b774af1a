#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "command/schema.pb.h"
#include "net/native.pb.h"
#include "world/world.h"

namespace earthrise::link::native {

/// One client's entities, by its own ids, and all else that it has put in a world. Its functions throw
/// InputError.
class Troupe {
 public:
  /// Troupes that share a world must share `next_index`, which must outlive them.
  explicit Troupe(int& next_index) : next_index_(next_index) {}

  /// `command` is what the words make.
  void apply(const wire::Words& words, command::Command command, world::World& world, RunTime now);
  /// The rows that are sound still count. `clock` is the client's, where that is not the run time.
  void apply(const wire::Rows& rows, world::World& world, RunTime now, std::optional<double> clock);
  /// Of the models that it has named since the last call, which must have loaded.
  void require_sound_models(const world::World& world);

  [[nodiscard]] std::optional<uint32_t> id_of(const world::Entity& entity) const;
  /// Empty if the id is not known.
  [[nodiscard]] std::string name_of(uint32_t id) const;
  /// Commands that take away what it has made.
  [[nodiscard]] std::vector<command::Command> undoing() const;

 private:
  struct Member {
    std::string name;
    /// In the world; -1 until rows need one.
    int index = -1;
    bool is_own = false;
  };

  void apply_to_entity(const wire::Words& words, command::Command& command, world::World& world, RunTime now);
  [[nodiscard]] Member& member(uint32_t id);
  [[nodiscard]] int index_of(uint32_t id, world::World& world, RunTime now);

  std::unordered_map<uint32_t, Member> members_;
  std::unordered_map<std::string, uint32_t> id_of_name_;
  /// The commands that take away its cameras, overlays and the like, by their kinds and names.
  std::map<std::pair<int, std::string>, command::Command> removals_;
  std::set<std::string> newly_dressed_;
  int& next_index_;
  /// Kept for its room.
  command::Command batch_;
};

}  // namespace earthrise::link::native
