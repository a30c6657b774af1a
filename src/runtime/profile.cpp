#include "runtime/profile.h"

#include <fmt/core.h>

#include "core/files.h"

namespace earthrise::runtime {
namespace {
namespace profiling {

constexpr int frame_track = 1;
constexpr int device_track = 2;

// Readers take a list that is never closed, so the file of a run that was killed still opens.
constexpr std::string_view opening = R"([{"ph":"M","pid":1,"name":"process_name","args":{"name":"Earthrise"}},
{"ph":"M","pid":1,"tid":1,"name":"thread_name","args":{"name":"frame thread"}},
{"ph":"M","pid":1,"tid":2,"name":"thread_name","args":{"name":"graphics device"}})";

std::string span(int track, std::string_view name, double from, double to) {
  // In whole microseconds, so that neighbours never overlap.
  return fmt::format(
      ",\n"
      R"({{"ph":"X","pid":1,"tid":{},"name":"{}","ts":{},"dur":{}}})",
      track, name, std::llround(from), std::llround(to) - std::llround(from));
}

}  // namespace profiling
}  // namespace

Profile::Profile(const std::filesystem::path& file, WallClock::time_point start, Log& log)
    : name_(file), start_(start), log_(log), unsent_(profiling::opening) {
  write_file(file, "");
  file_.open(file, std::ios::app);
}

Profile::~Profile() {
  unsent_ += "]\n";
  send();
  last_sent_.wait();
}

double Profile::now() const { return 1e6 * to_seconds(WallClock::now() - start_); }

void Profile::begin_frame() { begun_ = lapped_ = now(); }

void Profile::lap(std::string_view name) {
  const double from = std::exchange(lapped_, now());
  laps_ += profiling::span(profiling::frame_track, name, from, lapped_);
}

void Profile::add_passes(std::span<const render::PassTime> passes) {
  double at = now();
  for (const render::PassTime& pass : passes) at -= 1000 * std::max(pass.ms, 0.0);
  for (const auto& [name, ms] : passes) {
    const double from = std::exchange(at, at + 1000 * std::max(ms, 0.0));
    unsent_ += profiling::span(profiling::device_track, name, from, at);
  }
}

void Profile::end_frame(const render::FrameStats& stats, double fineness) {
  unsent_ += profiling::span(profiling::frame_track, "frame", begun_, now()) + std::exchange(laps_, {});
  for (const auto& [name, value] :
       std::initializer_list<std::pair<const char*, double>>{{"triangles", stats.triangles},
                                                             {"tiles", stats.tiles},
                                                             {"tiles loading", stats.missing},
                                                             {"resolution", fineness}})
    unsent_ += fmt::format(
        ",\n"
        R"({{"ph":"C","pid":1,"name":"{}","ts":{},"args":{{"value":{}}}}})",
        name, std::llround(begun_), value);
  send();
}

void Profile::send() {
  last_sent_ = worker_.add([this, text = std::exchange(unsent_, {})] {
    if (!(file_ << text << std::flush))
      log_.warn_once("profile",
                     fmt::format("{}: the trace cannot be written, and ends here. Make room on its disk.",
                                 name_.string()));
  });
}

}  // namespace earthrise::runtime
