#include "core/log.h"

#include <cstdio>

namespace earthrise {

Log::Log() : sink_([](const std::string& line) { std::fputs((line + '\n').c_str(), stderr); }) {}

void Log::say(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  sink_(line);
}

void Log::warn(const std::string& message) { say("earthrise: warning: " + message); }

void Log::warn_once(const std::string& topic, const std::string& message) {
  constexpr size_t max_topics = 200;
  const std::scoped_lock lock(mutex_);
  if (topics_.size() >= max_topics || !topics_.insert(topic).second) return;
  warn(message);
  if (topics_.size() == max_topics) warn("further warnings of this sort are not shown");
}

}  // namespace earthrise
