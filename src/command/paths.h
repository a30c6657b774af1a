#pragma once

#include "command/fields.h"

namespace earthrise::command {

struct PathEnd {
  Message& message;
  std::string word;
};

/// Where a word such as "trace.width" or "light.1.type" leads. It makes the groups on the way; those of a
/// list count from 0, and must come in order. Throws InputError.
[[nodiscard]] PathEnd follow_path(Message& message, std::string_view path);

}  // namespace earthrise::command
