#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace earthrise {

/// Something the user can mend, found at load time. The message names the file, the place in it and the cure.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace earthrise
