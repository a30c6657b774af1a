#pragma once

#include "command/schema.pb.h"
#include "optics/channels/channel.h"

namespace earthrise::optics {

/// The channels that a display shows.
struct Rig {
  struct Member {
    SharedChannel channel;
    /// The same before its mesh.
    SharedChannel unadjusted;
    /// Empty for none.
    Lattice mesh;
  };

  std::vector<Member> members;
  std::vector<std::string> warnings;

  [[nodiscard]] std::vector<SharedChannel> channels() const;
};

/// Reads the display's calibrations, and generates its screen's. Throws InputError.
[[nodiscard]] Rig open_rig(const command::Display& display);

/// The display's own view, or its preview of a rig, for a picture of that size.
[[nodiscard]] Panorama own_panorama(const command::Display& display, const Rig& rig, glm::ivec2 size);
/// A display's channel that shows that.
[[nodiscard]] Channel channel_of(const Panorama& panorama, const command::Display& display, glm::ivec2 size);

}  // namespace earthrise::optics
