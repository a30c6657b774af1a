#include <fmt/core.h>

#include "bench/benchmark.h"
#include "bench/measure.h"
#include "bench/studio.h"
#include "core/error.h"
#include "terrain/moonscape/moonscape.h"
#include "terrain/surface/layers.h"

namespace earthrise::bench {
namespace {
namespace lunar {

constexpr LatLon site{20.19, 30.77};
constexpr double cover = 0.012;

/// From a lander's window at Apollo 17, with the morning Sun to one side. Nothing is cached.
Scene scene_with(const Context& context, double rocks) {
  const terrain::Sources sources{
      .rasters = {{context.rainier.parent_path() / "../moon/apollo17_118m.tif"}},
      .moonscape = std::make_shared<terrain::MoonscapePlan>(terrain::MoonscapePlan{17, {1, rocks}})};
  const auto ground = std::make_shared<const terrain::Ground>(sources, terrain::GroundOptions(), context.log);
  const Pose eye = make_pose(moon, {site, ground->at(site).height + 5}, {200, -9, 0});
  return {{ground},
          parse_utc("2026-12-15T00:00:00Z").value_or(Utc()),
          {eye, optics::centred_frustum(60, 1280, 720), 1280, 720}};
}

struct Count {
  /// Within 200 m of the eye on every side; and in the picture at any range, a pixel or more across.
  double in_range = 0;
  double shown = 0;
};

Count count_rocks(const Scene& scene) {
  const terrain::Moonscape& moonscape = *scene.world.ground->layers().moonscape();
  const double pixel_angle = optics::pixel_angle(scene.view);
  Count count{static_cast<double>(moonscape.rocks_in({up_at(site), 200 / moon.equatorial_radius}, 0).size())};
  for (int octave = 0; octave < moonscape.rock_octaves(); ++octave) {
    std::vector<terrain::Rock> rocks;
    moonscape.find_rocks(
        octave, {up_at(site), terrain::smallest_rock * (2 << octave) / pixel_angle / moon.equatorial_radius},
        rocks);
    for (const terrain::Rock& rock : rocks) {
      const glm::dvec3 offset =
          rock.up * (moon.equatorial_radius + scene.world.ground->at(lat_lon_of(rock.up)).height) -
          scene.view.eye.position;
      const bool is_in_picture =
          std::ranges::all_of(optics::side_normals(scene.view),
                              [&](const glm::dvec3& inward) { return glm::dot(offset, inward) > 0; });
      count.shown += is_in_picture && rock.form.diameter >= glm::length(offset) * pixel_angle ? 1 : 0;
    }
  }
  return count;
}

}  // namespace lunar
}  // namespace

Result moon_ground(const Context& context) {
  constexpr double most_ratio = 1.5;
  constexpr double most_seconds = 10;
  const render::Quality& quality = render::qualities[1];
  const WallClock::time_point start = WallClock::now();
  const Scene rocky = lunar::scene_with(context, lunar::cover);
  Studio with(rocky.world.ground, quality, false, context.log);
  with.settle(rocky);
  with.frame(rocky);
  const double settled = elapsed_ms(start) / 1000;
  save_picture(context, "moon", with);

  const Scene bare = lunar::scene_with(context, 0);
  Studio without(bare.world.ground, quality, false, context.log);
  without.prepare(bare);
  const lunar::Count count = lunar::count_rocks(rocky);
  if (count.in_range < 100'000 || count.shown < 5000)
    throw InputError("only {} rocks are in range, and {} are a pixel or larger.", count.in_range,
                     count.shown);

  std::vector<double> ours;
  std::vector<double> peer;
  for (int round = 0; round < 31; ++round) {
    ours.push_back(with.frame(rocky).wall);
    peer.push_back(without.frame(bare).wall);
  }
  const double ratio = quantile(ours, 0.5) / quantile(peer, 0.5);
  return {.ours = quantile(ours, 0.5),
          .peer = quantile(peer, 0.5),
          .unit = "ms a frame at low",
          .peer_is = "the same ground with no rocks",
          .figures = {{"device", with.device()},
                      {"rocks_within_200_m", count.in_range},
                      {"rocks_of_a_pixel_or_more", count.shown},
                      {"ratio", ratio},
                      {"triangles", static_cast<double>(with.frame(rocky).triangles)},
                      {"triangles_without", static_cast<double>(without.frame(bare).triangles)},
                      {"settled_from_cold_s", settled}},
          .targets = {{fmt::format("a frame with the rocks takes at most {} times as long", most_ratio),
                       ratio <= most_ratio},
                      {fmt::format("the view settles within {} s", most_seconds), settled <= most_seconds}}};
}

}  // namespace earthrise::bench
