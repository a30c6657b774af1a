#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>

namespace earthrise::products {

struct DownloadOptions {
  /// Seconds of silence after which a server is given up.
  int timeout = 30;
  /// Told often how many bytes of a file are there, and how many it has; that is 0 if the server does not
  /// say.
  std::function<void(const std::string& name, int64_t done, int64_t total)> on_progress;
  /// May be null.
  const std::atomic<bool>* stop = nullptr;
};

/// Copies what is at an HTTP or HTTPS address into `file`, which appears only once it is whole. Until then
/// its bytes lie in `file`.part, from which a later call goes on if the server's file is still the same.
/// Returns false if the server has no such file. Throws InputError, also for a web page or a stop.
[[nodiscard]] bool download(const std::string& address, const std::filesystem::path& file,
                            const DownloadOptions& options);

}  // namespace earthrise::products
