#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.h"
#include "core/log.h"
#include "runtime/choices.h"

namespace earthrise::runtime {
struct Report;
}

// The command line, once parsed, and the subcommands that act on it. Each throws InputError.
namespace earthrise::cli {

using Path = std::filesystem::path;

/// Of `run`, `demo` and `render`. An empty path was not given.
struct PictureArguments : runtime::Choices {
  Path report;
};

/// Of a run's part in a cluster. An empty text was not given.
struct LockstepArguments {
  std::string lead;
  std::string join;
  std::string node;
  Path key_file;
  /// In place of that file's.
  std::string key;
  /// The key is the first line of standard input, and the run ends when that does.
  bool is_tethered = false;
  std::optional<double> deadline;
  Path frame_log;
};

struct RunArguments {
  PictureArguments picture;
  std::string demo = "flight";
  std::vector<std::string> listen;
  std::vector<Path> assets;
  bool allows_streams = false;
  Path design;
  Path trace;
  std::optional<double> held_rate;
  bool once = false;
  bool headless = false;
  std::optional<double> duration;
  std::optional<double> rate;
  Path screenshot;
  Path record;
  bool overwrite = false;
  /// Of a replay.
  std::optional<double> at;
  std::optional<double> speed;
  bool xr = false;
  std::string stream;
  LockstepArguments lockstep;
  /// Told of each frame; may be empty.
  std::function<void(const runtime::Report&)> on_frame;
};

struct ClusterArguments {
  Path file;
  RunArguments leader;
};

struct CalibrateArguments {
  Path display;
  Path output;
  std::string profile = "3d";
};

struct RenderArguments {
  PictureArguments picture;
  Path output;
  Path range;
  Path labels;
  Path sunlight;
  Path poses;
  /// The path tracer draws, with so many paths through each pixel.
  bool is_reference = false;
  std::optional<int> samples;
  /// Seconds: the picture's time, or the video's start.
  std::optional<double> at;
  /// Of a video.
  std::optional<double> to;
  std::optional<double> duration;
  std::optional<double> fps;
  std::optional<double> speed;
};

struct InfoArguments {
  Path file;
  bool json = false;
};

struct ConvertArguments {
  /// A file, or a built-in name.
  Path model;
  Path output;
};

struct FetchArguments {
  std::vector<std::string> names;
  std::string area;
  Path into;
  Path scene;
  bool overwrite = false;
  std::optional<std::string> mirror;
  int timeout = 30;
};

struct SendArguments {
  Path file;
  std::string to;
  double speed = 1;
  bool loop = false;
  std::optional<int> model_geo_type;
  std::optional<double> cigi_version;
  std::optional<int> port;
};

/// What a subcommand gets from the process.
struct Context {
  Log& log;
  WallClock::time_point start;
  /// From the first call on, SIGINT and SIGTERM set the flag and no longer end the process.
  const std::atomic<bool>& (*catch_signals)();
};

[[nodiscard]] bool names_a_video(const Path& file);

void run(const RunArguments& arguments, const Context& context);
void demo(const RunArguments& arguments, const Context& context);
void run_cluster(const ClusterArguments& arguments, const Context& context);
void calibrate(const CalibrateArguments& arguments, const Context& context);
void render(const RenderArguments& arguments, const Context& context);
void query_height(const std::vector<Path>& sources, const Context& context);
void query_los(const std::vector<Path>& sources, const Context& context);
void query_sky(const std::vector<Path>& sources, const Context& context);
void info(const InfoArguments& arguments, const Context& context);
void convert(const ConvertArguments& arguments, const Context& context);
void fetch(const FetchArguments& arguments, const Context& context);
void send(const SendArguments& arguments, const Context& context);

/// Throws InputError if standard output has failed.
void require_written();

/// Parses the command line and runs its subcommand. Returns 0, or 2 after explaining bad usage.
int dispatch(int argc, const char* const* argv, const Context& context);

}  // namespace earthrise::cli
