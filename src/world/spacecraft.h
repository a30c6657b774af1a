#pragma once

#include <span>

#include "world/snapshot.h"

namespace earthrise::command {
class Command;
}

// The entities that follow bodies in SPICE kernels. Their poses are a function of the time.
namespace earthrise::world {

/// The kernels that all the commands name, in order.
[[nodiscard]] std::vector<sky::Kernel> kernels_of(std::span<const command::Command> commands);

/// Puts one where it is at `utc`. If the kernels cannot, it is left unplaced, and the error says why.
[[nodiscard]] tl::expected<void, std::string> place_spacecraft(Entity& entity, const Snapshot& world,
                                                               Utc utc);

/// The world with its spacecraft where they are at `time`; the same object if it has none. One that the
/// kernels cannot place is left out, with one warning.
[[nodiscard]] std::shared_ptr<const Snapshot> with_spacecraft_at(std::shared_ptr<const Snapshot> world,
                                                                 RunTime time, Log& log);

}  // namespace earthrise::world
