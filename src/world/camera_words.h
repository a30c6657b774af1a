#pragma once

#include "command/schema.pb.h"
#include "optics/lens.h"

// What a camera's words mean, and how later ones change earlier ones.
namespace earthrise::world {

/// Words take the place of those that they cannot stand beside. Throws InputError.
void merge_camera(command::Camera& camera, const command::Camera& change);

/// Absent unless it is calibrated.
[[nodiscard]] std::optional<optics::Lens> lens_of(const command::Camera& camera);

}  // namespace earthrise::world
