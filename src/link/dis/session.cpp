#include "link/dis/session.h"

#include <fmt/format.h>

#include "link/dis/meaning.h"
#include "link/entity_types.h"

namespace earthrise::link::dis {
namespace {

/// Whether it was sent a little before the last. Further back, its sender has started again.
bool is_overtaken(uint32_t timestamp, uint32_t last) {
  constexpr double longest_delay = 2;
  const uint32_t ticks_behind = ((last | 1) - (timestamp | 1)) / 2;
  return ticks_behind > 0 && ticks_behind < longest_delay / 3600 * ticks_in_hour;
}

class DisSession : public Session {
 public:
  DisSession(command::Connect connect, const command::Settings& settings)
      : connect_(std::move(connect)), types_(settings) {}

  void take(const net::Datagram& datagram, Desk& desk) override {
    const Decoded decoded = decode(datagram.bytes);
    if (decoded.is_malformed) {
      desk.fault(Fault::malformed,
                 fmt::format("is malformed: its {} bytes are not whole PDUs. Check that the host sends DIS.",
                             datagram.bytes.size()));
    }
    for (const EntityState& state : decoded.states) {
      if (!connect_.has_exercise() || state.exercise == connect_.exercise()) take_state(state, desk);
    }
  }

  std::optional<RunTime> tick(Desk& desk) override {
    if (desk.now() >= next_sweep_) {
      next_sweep_ = desk.now() + std::chrono::milliseconds(100);
      for (auto each = known_.begin(); each != known_.end();)
        each = each->second.expires <= desk.now() ? forget(each, desk) : std::next(each);
    }
    return known_.empty() ? std::nullopt : std::optional(next_sweep_);
  }

 private:
  struct Known {
    std::string name;
    /// It keeps its model, and is only hidden when it goes.
    bool is_of_scene = false;
    /// Null until it has been made.
    const command::EntityType* type = nullptr;
    uint32_t timestamp = 0;
    uint32_t appearance = 0;
    RunTime expires{0};
    bool has_shown_gear = false;
    std::vector<Articulated> parts;
  };
  using All = std::map<Identity, Known>;

  void take_state(const EntityState& state, Desk& desk) {
    auto found = known_.find(state.id);
    if (found != known_.end() && is_overtaken(state.timestamp, found->second.timestamp))
      return desk.note_stale();
    if (is_deactivated(state)) {
      if (found != known_.end()) forget(found, desk);
      return;
    }
    if (!is_possible(state))
      return desk.fault(Fault::invalid_pose,
                        "holds a NaN, an infinity or an impossible place. Check the host's values.");

    const auto [type, is_guess] = types_.of_dis(state.type);
    if (found != known_.end() && found->second.type != type && !found->second.is_of_scene) {
      forget(found, desk);
      found = known_.end();
    }
    Known known = found != known_.end() ? found->second : meet(state, desk);
    if (is_guess && !known.is_of_scene && known.type == nullptr) {
      desk.warn_once(
          to_string(state.type),
          fmt::format(
              R"(has an entity of type {0}, which is drawn as the built-in {1}. Add <type dis="{0}" model="..."/> to the scene.)",
              to_string(state.type), type->entity().model()));
    }
    command::Command command;
    command::Entity& change = *command.mutable_entity();
    if (known.type == nullptr && !known.is_of_scene) change = type->entity();
    if (known.type == nullptr && known.is_of_scene) change.set_hidden(false);
    change.set_name(known.name);
    const world::Entity* entity = desk.world().named(known.name);
    const world::Clamp clamp = entity != nullptr ? entity->clamp : static_cast<world::Clamp>(change.clamp());
    say_motion(clamp == world::Clamp::none ? state : flattened(state, clamp == world::Clamp::conformal),
               change);
    say_channels(state, *type, known.has_shown_gear, change);
    if (!desk.apply(command)) return;

    const bool looks_other = std::exchange(known.appearance, state.appearance) != state.appearance;
    if (std::exchange(known.parts, state.parts) != state.parts || looks_other) {
      change.Clear();
      change.set_name(known.name);
      say_parts(state, *type, change);
      if (change.part_size() + change.switch__size() > 0) desk.apply(command);
    }
    known.type = type;
    known.timestamp = state.timestamp;
    known.expires =
        desk.now() + from_seconds(connect_.has_timeout() ? connect_.timeout() : timeout_of(state));
    known_[state.id] = std::move(known);
  }

  static Known meet(const EntityState& state, const Desk& desk) {
    std::string name = fmt::format("dis-{}", fmt::join(state.id, "."));
    const bool is_of_scene = desk.world().named(name) != nullptr;
    return {std::move(name), is_of_scene};
  }

  All::iterator forget(All::iterator gone, Desk& desk) {
    command::Command command;
    command::Entity& change = *command.mutable_entity();
    change.set_name(gone->second.name);
    change.set_remove(!gone->second.is_of_scene);
    change.set_hidden(true);
    change.mutable_rates()->set_reset(true);
    if (desk.world().named(change.name()) != nullptr) desk.apply(command);
    return known_.erase(gone);
  }

  command::Connect connect_;
  EntityTypes types_;
  All known_;
  RunTime next_sweep_{0};
};

}  // namespace

std::unique_ptr<Session> open_session(const command::Connect& connect, const command::Settings& settings) {
  return std::make_unique<DisSession>(connect, settings);
}

}  // namespace earthrise::link::dis
