// first_frame_probe RASTER CACHE START_NS RESULT.json
// One start-up over a raster, drawn as the live viewer draws it until nothing is left to refine. START_NS is
// the steady clock just before this process was started.

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "bench/setup.h"
#include "core/error.h"
#include "core/files.h"

namespace earthrise::bench {
namespace {

/// 300 m above Paradise, looking down the Nisqually valley, with the horizon just in view.
constexpr Geodetic eye_over_sea{{46.786, -121.735}, 1950};
constexpr Attitude eye_attitude{255, -15, 0};

constexpr int patch_fraction = 3;
constexpr int sample_step = 16;
constexpr double share_needed = 0.95;
constexpr double patience_s = 240;
constexpr double progress_s = 10;

/// The bottom middle ninth of a view. It wants no tile that the whole does not, and is cheap to survey.
optics::View patch_under_eye(const optics::View& view) {
  const auto& [left, right, bottom, top] = view.frustum;
  return {view.eye,
          {left / patch_fraction, right / patch_fraction, bottom, bottom + (top - bottom) / patch_fraction},
          view.width / patch_fraction,
          view.height / patch_fraction};
}

struct Glimpse {
  double seconds = 0;
  /// Where a grid of pixels saw the ground, as offsets from the eye; NaN for sky.
  std::vector<glm::dvec3> hits;
};

std::vector<glm::dvec3> hits_in(const optics::View& view, const render::Survey& survey) {
  std::vector<glm::dvec3> hits;
  for (int y = sample_step / 2; y < view.height; y += sample_step) {
    for (int x = sample_step / 2; x < view.width; x += sample_step)
      hits.push_back(optics::ray_through(view, x + 0.5, y + 0.5) * double{survey.range[y * view.width + x]});
  }
  return hits;
}

bool shows_relief(const Glimpse& glimpse, const optics::View& view, const terrain::Ground& ground,
                  double pixels) {
  const auto right = std::ranges::count_if(glimpse.hits, [&](const glm::dvec3& hit) {
    if (std::isnan(hit.x)) return false;
    const Geodetic place = to_geodetic(ground.planet().body(), view.eye.position + hit);
    return std::abs(place.height - ground.at(place.where).height_ellipsoid) <=
           pixels * optics::pixel_angle(view) * glm::length(hit);
  });
  return static_cast<double>(right) >= share_needed * static_cast<double>(glimpse.hits.size());
}

/// `getrusage` would count the parent's peak too.
double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kibibytes = NAN;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

nlohmann::json start_up(const runtime::Setup& setup, Log& log) {
  const auto seconds = [&] { return to_seconds(WallClock::now() - setup.start); };
  const auto snapshot = runtime::open_world(setup, log).snapshot();
  const terrain::Ground& ground = *snapshot->ground;
  const auto device = gpu::open_device({}, log);
  const render::RendererOptions options = live_options(setup, *device);
  render::Target picture(device);
  render::Target survey(device);
  render::Renderer renderer(device, snapshot->ground, options, log);

  const Geodetic eye{eye_over_sea.where, eye_over_sea.height + ground.planet().sea_level(eye_over_sea.where)};
  const optics::View view = view_of(setup, make_pose(ground.planet().body(), eye, eye_attitude));
  const optics::View patch = patch_under_eye(view);
  const std::array<render::ViewRequest, 2> views{
      {{.view = view, .target = &picture}, {.view = patch, .target = &survey, .survey = true}}};

  std::vector<Glimpse> glimpses;
  render::FrameStats stats{.missing = 1};
  for (double next_word = progress_s; !stats.settled() && seconds() < patience_s;) {
    const WallClock::time_point due = WallClock::now() + from_seconds(1.0 / 60);
    stats = renderer.draw(*snapshot, morning, views);
    const render::Survey ranges = survey.read_survey();
    glimpses.push_back({seconds(), hits_in(patch, ranges)});
    if (seconds() > next_word) {
      next_word += progress_s;
      log.say(
          fmt::format("  {:.0f} s: frame {}, {} tiles, {} triangles, {} missing, {} stand-ins, {} MB of "
                      "tiles, peak {:.0f} MB",
                      seconds(), glimpses.size(), stats.tiles, stats.triangles, stats.missing,
                      stats.stand_ins, stats.tile_bytes >> 20, peak_megabytes()));
    }
    std::this_thread::sleep_until(due);
  }
  const double peak = peak_megabytes();

  // Judged afterwards, since reading the true ground would warm the caches.
  const auto last_wrong = std::find_if_not(glimpses.rbegin(), glimpses.rend(), [&](const Glimpse& glimpse) {
    return shows_relief(glimpse, patch, ground, options.quality.terrain.mesh_pixels);
  });
  if (last_wrong == glimpses.rbegin()) throw InputError("even the last frame does not match the ground.");
  return {{"first_picture_s", glimpses.front().seconds},
          {"relief_s", last_wrong.base()->seconds},
          {"settled_s", glimpses.back().seconds},
          {"settled", stats.settled()},
          {"peak_mb", peak}};
}

}  // namespace
}  // namespace earthrise::bench

int main(int argc, char** argv) {
  using namespace earthrise;
  Log log;
  try {
    if (argc != 5) throw InputError("this is a part of scripts/bench. Run that.");
    runtime::Setup setup = bench::basic_setup(argv[1]);
    setup.ground.cache = argv[2];
    setup.start = WallClock::time_point(RunTime(std::stoll(argv[3])));
    write_file(argv[4], bench::start_up(setup, log).dump());
    return 0;
  } catch (const std::exception& error) {
    log.say(std::string("first_frame_probe: ") + error.what());
    return 1;
  }
}
