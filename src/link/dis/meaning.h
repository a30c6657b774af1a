#pragma once

#include "command/schema.pb.h"
#include "link/dis/codec.h"

// What an Entity State PDU says, in our words.
namespace earthrise::link::dis {

[[nodiscard]] bool is_deactivated(const EntityState& state);
/// Whether its place is within the limits of a `pos`, and the numbers that its algorithm uses are within
/// reason.
[[nodiscard]] bool is_possible(const EntityState& state);

/// For an entity that is clamped: on the ellipsoid, and moving along it. If `levelled`, without pitch or roll
/// too.
[[nodiscard]] EntityState flattened(EntityState state, bool levelled);

/// Its pose, and the rates of its dead reckoning.
void say_motion(const EntityState& state, command::Entity& change);

/// The channels that its appearance and its parts give. Old senders never set the gear's bit, so that counts
/// only if the entity `has_shown_gear`.
void say_channels(const EntityState& state, const command::EntityType& type, bool& has_shown_gear,
                  command::Entity& change);

/// Those of its parts that the type binds to parts or switches.
void say_parts(const EntityState& state, const command::EntityType& type, command::Entity& change);

/// The seconds of silence after which it is gone.
[[nodiscard]] double timeout_of(const EntityState& state);

}  // namespace earthrise::link::dis
