#pragma once

#include <stdexcept>

#include "earthrise.h"

namespace earthrise::client {

/// With one of earthrise.h's codes.
class Failure : public std::runtime_error {
 public:
  Failure(int code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Failure(ER_INVALID, otherwise);
}

}  // namespace earthrise::client
