#pragma once

#include <string_view>

#include "gpu/commands.h"

namespace earthrise::gpu {

/// Times the stretches of one recording, by the device's clock.
class Stopwatch {
 public:
  struct Lap {
    std::string_view name;
    double ms;
  };

  explicit Stopwatch(const Device& device);

  /// Outside drawing, and once the last recording that it timed has run.
  void start(const Commands& commands);
  /// Ends a stretch. The name must outlive this.
  void lap(const Commands& commands, std::string_view name);
  /// Waits for the recording to have run.
  [[nodiscard]] std::vector<Lap> read() const;

 private:
  const Device& device_;
  vk::UniqueQueryPool stamps_;
  std::vector<std::string_view> names_;
};

}  // namespace earthrise::gpu
