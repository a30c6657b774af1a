#include <fmt/core.h>

#include <algorithm>

#include "bench/measure.h"
#include "bench/scenes.h"

namespace earthrise::bench {
namespace {

constexpr std::string_view all_passes = "sum of the passes";
constexpr std::string_view on_frame_thread = "frame thread";
constexpr std::string_view timed_frame = "whole frame, timed";

/// Each row's milliseconds in every frame, in the order of first mention.
using Samples = std::vector<std::pair<std::string_view, std::vector<double>>>;

void add(Samples& samples, std::string_view name, double ms) {
  const auto known = std::ranges::find(samples, name, &Samples::value_type::first);
  (known != samples.end() ? *known : samples.emplace_back(name, std::vector<double>())).second.push_back(ms);
}

double median_of(const Samples& samples, std::string_view name) {
  const auto known = std::ranges::find(samples, name, &Samples::value_type::first);
  return known != samples.end() ? quantile(known->second, 0.5) : 0;
}

Samples time_passes(const Context& context, std::string_view name, const Scene& scene,
                    const render::Quality& quality) {
  const int frames = quality.samples > 1 ? 5 : 15;
  Studio studio(scene.world.ground, quality, true, context.log);
  studio.prepare(scene);
  save_picture(context, fmt::format("passes_{}_{}", name, quality.name), studio);
  Samples samples;
  for (int i = 0; i < frames; ++i) {
    const FrameCost cost = studio.frame(scene);
    double sum = 0;
    for (const auto& [pass, ms] : studio.renderer().pass_times()) {
      add(samples, pass, ms);
      sum += ms;
    }
    add(samples, all_passes, sum);
    add(samples, on_frame_thread, cost.recording);
    add(samples, timed_frame, cost.wall);
  }
  return samples;
}

void add_table(Result& result, const Context& context, std::string_view name, const Scene& scene) {
  std::vector<Samples> columns;
  result.tables += fmt::format("\n| {} scene, ms |", name);
  std::string rule = "\n|---|";
  double worst = 0;
  for (const render::Quality& quality : render::qualities) {
    context.log.say(fmt::format("passes: the {} scene at {}", name, quality.name));
    const Samples& samples = columns.emplace_back(time_passes(context, name, scene, quality));
    const double explained = median_of(samples, all_passes) + median_of(samples, on_frame_thread);
    worst = std::max(worst, std::abs(explained / median_of(samples, timed_frame) - 1));
    result.tables += fmt::format(" `{}` |", quality.name);
    rule += "---:|";
  }
  result.tables += rule;
  for (const auto& row : columns.back()) {
    result.tables += fmt::format("\n| {} |", row.first);
    for (const Samples& column : columns)
      result.tables += fmt::format(" {:.1f} |", median_of(column, row.first));
  }
  result.tables += "\n";
  result.figures.push_back({fmt::format("{}_most_unexplained_percent", name), 100 * worst});
  result.targets.push_back(
      {fmt::format("the {} scene's passes and frame thread add up to its frame within 10%", name),
       worst <= 0.1});
}

}  // namespace

Result passes(const Context& context) {
  Result result;
  add_table(result, context, "day", day_scene(context));
  const Scene night = night_scene(context);
  add_table(result, context, "night", with_lights(night, town_in(night)));
  return result;
}

}  // namespace earthrise::bench
