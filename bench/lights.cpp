#include <fmt/core.h>

#include <algorithm>

#include "bench/measure.h"
#include "bench/scenes.h"
#include "core/error.h"
#include "render/lights/gather.h"

namespace earthrise::bench {
namespace {

/// The share of the ground's pixels that the real lights alone make plainly brighter.
double lit_share(Studio& studio, const Scene& dark, const world::LightSet& town) {
  constexpr int plainly = 3;
  studio.frame(dark, true);
  const media::Image before = studio.target().read_picture();
  const std::vector<uint32_t> labels = studio.target().read_survey().labels;
  studio.frame(with_lights(dark, {.lights = town.lights}));
  const media::Image after = studio.target().read_picture();
  double lit = 0;
  for (size_t i = 0; i < labels.size(); ++i)
    lit += labels[i] == 1 && after.rgba[4 * i + 1] >= before.rgba[4 * i + 1] + plainly ? 1 : 0;
  return lit / static_cast<double>(std::ranges::count(labels, 1));
}

/// Medians, with the lights and then without.
struct Comparison {
  glm::dvec2 wall;
  glm::dvec2 cpu;
};

Comparison alternate(Studio& studio, const Scene& lit, const Scene& dark, int rounds) {
  std::array<std::vector<double>, 2> wall;
  std::array<std::vector<double>, 2> cpu;
  for (int i = 0; i < 2 * rounds; ++i) {
    const FrameCost cost = studio.frame(i % 2 == 0 ? lit : dark);
    wall.at(i % 2).push_back(cost.wall);
    cpu.at(i % 2).push_back(cost.cpu);
  }
  return {{quantile(wall[0], 0.5), quantile(wall[1], 0.5)}, {quantile(cpu[0], 0.5), quantile(cpu[1], 0.5)}};
}

}  // namespace

Result lights(const Context& context) {
  constexpr double most_ratio = 1.5;
  const Scene dark = night_scene(context);
  const world::LightSet town = town_in(dark);
  const Scene lit = with_lights(dark, town);
  const size_t in_view = render::gather_points(lit.world, lit.view, {}, 0).size();
  if (in_view != town_points)
    throw InputError("only {} of {} light points are in view.", in_view, town_points);

  Result result{.unit = "ms a frame at low",
                .peer_is = "the same scene with no lights",
                .figures = {{"light_points_in_view", static_cast<double>(in_view)},
                            {"real_lights", static_cast<double>(town.lights.size())}}};
  for (const auto& [quality, rounds] : {std::pair(render::qualities[1], 31), {render::qualities[3], 11}}) {
    Studio studio(dark.world.ground, quality, false, context.log);
    studio.prepare(dark);
    studio.prepare(lit);
    save_picture(context, fmt::format("lights_{}", quality.name), studio);
    const auto [wall, cpu] = alternate(studio, lit, dark, rounds);
    const double share = lit_share(studio, dark, town);
    if (share < 0.5) throw InputError("the lights reach only {:.1f}% of the ground's pixels.", 100 * share);
    if (result.targets.empty()) {
      std::tie(result.ours, result.peer) = std::pair(wall.x, wall.y);
      result.figures.push_back({"device", studio.device()});
    }
    for (const auto& [name, value] : {std::pair("lit_ground_percent", 100 * share),
                                      {"with_lights_ms", wall.x},
                                      {"without_ms", wall.y},
                                      {"ratio", wall.x / wall.y},
                                      {"with_lights_cpu_ms", cpu.x},
                                      {"without_cpu_ms", cpu.y},
                                      {"cpu_ratio", cpu.x / cpu.y}})
      result.figures.push_back({fmt::format("{}_{}", quality.name, name), value});
    result.targets.push_back({fmt::format("at {}, a frame with the lights takes at most {} times as long",
                                          quality.name, most_ratio),
                              wall.x <= most_ratio * wall.y});
  }
  return result;
}

}  // namespace earthrise::bench
