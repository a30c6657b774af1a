#pragma once

#include "command/schema.pb.h"
#include "optics/channels/channel.h"

namespace earthrise::optics {

/// Whether a channel of this name will be drawn. The others get no blend.
using Wanted = std::function<bool(const std::string&)>;

/// The channels of a dome's or a cylinder's projectors, with blends that add up to 1 on what is lit. Their
/// points are in the screen's own coordinates. Throws InputError, with the place in the scene.
[[nodiscard]] std::vector<Channel> channels_of(const command::Screen& screen, const Wanted& wanted,
                                               std::vector<std::string>& warnings);

[[nodiscard]] inline glm::dvec3 vector_of(const command::Vector& it) { return {it.x(), it.y(), it.z()}; }
[[nodiscard]] inline glm::ivec2 size_of(const command::Size& it) { return {it.width(), it.height()}; }
[[nodiscard]] inline glm::dquat axes_of(const command::Rotation& it) {
  return ned_from_body({it.heading(), it.pitch(), it.roll()});
}
[[nodiscard]] inline Frustum frustum_of(const command::Edges& it) {
  return frustum_between(it.left(), it.right(), it.bottom(), it.top());
}

}  // namespace earthrise::optics
