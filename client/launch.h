#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <optional>

#include "options.h"

namespace earthrise::client {

/// Whether it is this machine's, and can be bound. Port 0 becomes a free one.
[[nodiscard]] bool is_free(Address& address);

/// A viewer that this process started. It has a session of its own, and outlives this unless it has no
/// window.
class Launch {
 public:
  /// Null if the options call for none. It may change the address. Throws Failure.
  [[nodiscard]] static std::unique_ptr<Launch> if_wanted(const Options& options, Address& address);

  Launch(const Options& options, const Address& address);
  ~Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  [[nodiscard]] bool has_ended();
  /// The end of what it has printed.
  [[nodiscard]] std::string last_words() const;
  /// For one with no window, which ends after its client and may have outputs to write. Throws Failure if it
  /// fails.
  void wait_for_end(Clock::time_point deadline);

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> log_;
  pid_t process_ = 0;
  bool has_window_ = false;
  std::optional<int> status_;
};

}  // namespace earthrise::client
