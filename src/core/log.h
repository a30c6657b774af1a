#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <string>

namespace earthrise {

/// Where messages for the user go. Safe from any thread; the sink is called for one line at a time.
class Log {
 public:
  using Sink = std::function<void(const std::string& line)>;

  /// Writes to standard error.
  Log();
  explicit Log(Sink sink) : sink_(std::move(sink)) {}

  /// Passes the line on as it is.
  void say(const std::string& line);
  void warn(const std::string& message);
  /// Warns the first time that `topic` comes up. A flood of new topics is cut off, and says so.
  void warn_once(const std::string& topic, const std::string& message);

 private:
  std::recursive_mutex mutex_;
  Sink sink_;
  std::set<std::string> topics_;
};

}  // namespace earthrise
