#pragma once

#include <array>
#include "command/schema.pb.h"

// What commands of all kinds have in common.
namespace earthrise::command {

/// The message of its kind, which it must have.
[[nodiscard]] const google::protobuf::Message& kind_of(const Command& command);
[[nodiscard]] google::protobuf::Message& kind_of(Command& command);
/// Such as "terrain-warning".
[[nodiscard]] std::string word_of_kind(const Command& command);
/// The kinds that clients and scripts may give at any time.
inline constexpr std::array open_kinds{
    "entity", "frame",      "camera",  "time",   "weather", "exposure", "skybox", "light", "use-terrain",
    "view",   "view-group", "overlay", "signal", "texture", "material", "path",   "lidar", "terrain-warning"};
/// Empty if it has none.
[[nodiscard]] std::string name_in(const Command& command);
/// The command that takes away what this one names. Absent if its kind has no `remove`.
[[nodiscard]] std::optional<Command> removal_of(const Command& command);

}  // namespace earthrise::command
