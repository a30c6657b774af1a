#pragma once

#include "world/snapshot.h"

namespace earthrise::command {
class Entity;
}

// Applies what commands say of an entity's moving parts.
namespace earthrise::world {

/// The controls of that very name or number. Failing those, the ones that it matches as a pattern, in any
/// case and without a level's suffix.
[[nodiscard]] std::vector<int> find_controls(const model::Model& model,
                                             std::optional<model::Control::Kind> kind,
                                             const std::string& given);

/// What commands have said. The first is null, and the last absent, for nothing.
[[nodiscard]] const Drive* drive_of(const Entity& entity, int control);
[[nodiscard]] bool is_hidden(const Entity& entity, int control);
[[nodiscard]] std::optional<double> setting_of(const Entity& entity, model::Channel channel);

/// Takes back from earlier commands the controls that the channel moves. A value that is not finite is
/// ignored.
void set_channel(Entity& entity, model::Channel channel, double value, RunTime now);

/// Those that the command gives, the lights' among them.
void set_channels(Entity& entity, const command::Entity& change, RunTime now);

/// Whether the command has a rig, parts, switches or clips, which mean nothing without the model.
[[nodiscard]] bool names_controls(const command::Entity& change);

/// Applies those. Throws InputError if the model lacks one, and may have changed the entity by then.
void set_controls(Entity& entity, const command::Entity& change, RunTime now);

/// Of a sphere that holds it however it may now move, given its model's `radius_of` and `reach_of`.
[[nodiscard]] double bounding_radius(const Entity& entity, double at_rest, double reach);

/// The names of the channels that are set, and that move nothing in its model.
[[nodiscard]] std::vector<std::string> idle_channels(const Entity& entity);

}  // namespace earthrise::world
