#pragma once

#include <array>

#include "command/schema.pb.h"

namespace earthrise::world {

/// What clients and scripts are told of.
struct Happening {
  /// In the order of the native protocol's events, from its 2.
  enum Kind { key, hover, leave, press, drag, release, click, change, pick, alert };

  Kind kind;
  /// The key; the overlay; the entity, or nothing for the ground; or "caution", "warning" or "clear".
  std::string name;

  [[nodiscard]] const char* word() const {
    return std::array{"key", "hover", "leave", "press", "drag", "release", "click", "change", "pick", "alert"}
        .at(kind);
  }
};

/// What the user has done. The commands come first.
struct Deeds {
  std::vector<command::Command> commands;
  std::vector<Happening> happenings;

  command::Signal& set(const std::string& name, double value) {
    command::Signal& signal = *commands.emplace_back().mutable_signal();
    signal.set_name(name);
    signal.set_value(value);
    return signal;
  }
};

}  // namespace earthrise::world
