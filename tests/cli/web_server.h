#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace earthrise::testing {

/// Serves files over HTTP on the loopback, one request at a time, as well or as badly as it is told to.
class WebServer {
 public:
  struct Manner {
    bool sends_parts = true;
    /// For an unknown path, in place of 404.
    bool sends_a_page = false;
    /// No answer has more bytes of a file than this; and after a shorter one, it waits instead of hanging up.
    size_t most_bytes = SIZE_MAX;
    bool stalls = false;
    /// After so many more requests, it takes them and never answers.
    size_t answers = SIZE_MAX;
  };

  WebServer();
  ~WebServer();
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;

  /// Such as "http://127.0.0.1:4000".
  [[nodiscard]] const std::string& address() const { return address_; }
  /// `path` starts with a slash.
  void put(const std::string& path, std::string bytes);
  void behave(const Manner& manner);
  /// These two count from when they were last called.
  [[nodiscard]] size_t take_bytes_sent();
  [[nodiscard]] std::vector<std::string> take_paths_asked();

 private:
  /// Returns whether to hang up.
  bool answer(int client);

  int socket_;
  std::string address_;
  std::mutex mutex_;
  std::map<std::string, std::string> files_;
  Manner manner_;
  size_t bytes_sent_ = 0;
  std::vector<std::string> paths_asked_;
  std::thread thread_;
};

}  // namespace earthrise::testing
