#pragma once

#include <memory>

#include "core/team.h"

namespace earthrise::cli {

/// The ranks of MPI if a launcher started this process, and otherwise a team of one. Call it once. Throws
/// InputError.
[[nodiscard]] std::unique_ptr<Team> join_team();

}  // namespace earthrise::cli
