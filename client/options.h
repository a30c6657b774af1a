#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "net/native.pb.h"

namespace earthrise::client {

using Clock = std::chrono::steady_clock;

enum class Start { if_needed, never, own };

/// As `er_option` describes them.
struct Options {
  /// Empty for the default.
  std::string address;
  wire::Mode mode = wire::MODE_KEEP;
  Start start = Start::if_needed;
  std::chrono::duration<double> timeout{30};
  std::string program;
  std::vector<std::string> arguments;

  /// Throws Failure.
  void set(const std::string& name, const std::string& value);
};

struct Address {
  std::string host = "127.0.0.1";
  int port = 5600;

  [[nodiscard]] std::string text() const { return host + ':' + std::to_string(port); }
};

/// Throws Failure.
[[nodiscard]] Address address_of(const Options& options);

}  // namespace earthrise::client
