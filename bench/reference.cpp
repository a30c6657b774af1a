#include <fmt/core.h>

#include <algorithm>

#include "bench/benchmark.h"
#include "bench/measure.h"
#include "core/error.h"
#include "core/luminance.h"
#include "media/exr.h"
#include "runtime/overrides.h"
#include "runtime/traced_still.h"

namespace earthrise::bench {
namespace {
namespace comparing {

constexpr int block_side = 32;
/// Each scene is traced twice, with other noise.
constexpr int samples_of_each = 32;

enum class Kind { sunlit, shadowed, mixed };

/// Mean luminances of its pixels that are not sky.
struct Block {
  Kind kind;
  double drawn;
  std::array<double, 2> halves;

  [[nodiscard]] double traced() const { return (halves[0] + halves[1]) / 2; }
  [[nodiscard]] double error() const { return drawn / traced() - 1; }
  /// As large as that of `traced`, in the mean.
  [[nodiscard]] double noise() const { return std::abs(halves[0] - halves[1]) / 2 / traced(); }
};

struct Takes {
  media::Radiance drawn;
  std::array<runtime::Still, 2> traced;
};

Takes take(const Context& context, const std::string& name) {
  const runtime::Setup setup =
      runtime::make_setup(scene::load_scene(std::filesystem::path(REFERENCE_SCENES) / (name + ".xml")), {});
  const runtime::Moment moment = runtime::Timeline(setup, false, context.log).at({}).value();
  const std::atomic<bool> stop = false;
  const auto traced = [&](uint32_t seed) {
    const runtime::StillRequest wanted{true, seed == 0, seed == 0 && moment.world->has_planet};
    return runtime::TracingStudio(setup, wanted, {samples_of_each, seed}, context.log)
        .take(moment, stop)
        .value();
  };
  return {runtime::Studio(setup, {.radiance = true}, context.log).take(moment, stop).value().radiance,
          {traced(0), traced(1)}};
}

/// Absent if half of it is sky.
std::optional<Block> block_at(const Takes& takes, int left, int top) {
  const runtime::Still& first = takes.traced[0];
  glm::dvec3 sums(0);
  double sunlight = 0;
  int count = 0;
  for (int n = 0; n < block_side * block_side; ++n) {
    const size_t i = static_cast<size_t>(top + n / block_side) * takes.drawn.width + left + n % block_side;
    if (first.survey.labels[i] == 0) continue;
    const auto at = [&](const media::Radiance& picture) {
      return luminance(glm::dvec3(picture.rgb[3 * i], picture.rgb[3 * i + 1], picture.rgb[3 * i + 2]));
    };
    sums += glm::dvec3(at(takes.drawn), at(first.radiance), at(takes.traced[1].radiance));
    sunlight += first.sunlight.empty() ? 0 : first.sunlight[i];
    ++count;
  }
  if (2 * count <= block_side * block_side) return {};
  const Kind kind = sunlight == 0 ? Kind::shadowed : (2 * sunlight >= count ? Kind::sunlit : Kind::mixed);
  return Block{kind, sums.x / count, {sums.y / count, sums.z / count}};
}

std::vector<Block> blocks_of(const Takes& takes) {
  std::vector<Block> blocks;
  for (int top = 0; top + block_side <= takes.drawn.height; top += block_side) {
    for (int left = 0; left + block_side <= takes.drawn.width; left += block_side) {
      if (const std::optional<Block> block = block_at(takes, left, top)) blocks.push_back(*block);
    }
  }
  return blocks;
}

void save(const Context& context, const std::string& name, const Takes& takes) {
  if (context.pictures.empty()) return;
  media::Radiance both = takes.traced[0].radiance;
  std::ranges::transform(both.rgb, takes.traced[1].radiance.rgb, both.rgb.begin(),
                         [](float a, float b) { return (a + b) / 2; });
  std::filesystem::create_directories(context.pictures);
  media::write_exr(context.pictures / (name + "_traced.exr"), both);
  media::write_exr(context.pictures / (name + "_drawn.exr"), takes.drawn);
}

/// Adds a row for the blocks of a kind, and returns the percentage of them that are within `tolerance`.
double tabulate(Result& result, const std::string& name, std::vector<Block> blocks, Kind kind,
                double tolerance) {
  std::erase_if(blocks, [&](const Block& block) { return block.kind != kind; });
  if (blocks.size() < 20 && kind != Kind::mixed)
    throw InputError("{} has only {} blocks, which are too few to judge by.", name, blocks.size());
  if (blocks.empty()) return 0;
  const auto percentile = [&](double share, const auto& value_of) {
    std::vector<double> values(blocks.size());
    std::ranges::transform(blocks, values.begin(), value_of);
    return 100 * quantile(values, share);
  };
  const auto within = [&](double most) {
    const auto is_near = [&](const Block& block) { return std::abs(block.error()) <= most; };
    return 100 * static_cast<double>(std::ranges::count_if(blocks, is_near)) /
           static_cast<double>(blocks.size());
  };
  result.tables += fmt::format("| {} | {} | {:.0f}% | {:.0f}% | {:+.1f}%, {:+.1f}%, {:+.1f}% | {:.1f}% |\n",
                               name, blocks.size(), within(0.05), within(0.3), percentile(0.1, &Block::error),
                               percentile(0.5, &Block::error), percentile(0.9, &Block::error),
                               percentile(0.5, &Block::noise));
  result.figures.push_back(
      {fmt::format("{}_within_{:.0f}_percent", name, 100 * tolerance), within(tolerance)});
  return within(tolerance);
}

}  // namespace comparing
}  // namespace

Result reference(const Context& context) {
  using namespace comparing;
  Result result{
      .tables =
          "| Blocks | Count | Within 5% | Within 30% | Error: 10th, 50th, 90th percentile | Median noise |\n"
          "|---|---|---|---|---|---|\n"};
  for (const std::string name : {"connecting_ridge", "apollo_17", "room"}) {
    const Takes takes = take(context, name);
    save(context, name, takes);
    const std::vector<Block> blocks = blocks_of(takes);
    if (takes.traced[0].sunlight.empty()) {
      tabulate(result, name, blocks, Kind::shadowed, 0.3);
      continue;
    }
    result.targets.push_back({name + ": 80% of sunlit blocks are within 5%",
                              tabulate(result, name + "_sunlit", blocks, Kind::sunlit, 0.05) >= 80});
    result.targets.push_back({name + ": 80% of shadowed blocks are within 30%",
                              tabulate(result, name + "_shadowed", blocks, Kind::shadowed, 0.3) >= 80});
    tabulate(result, name + "_mixed", blocks, Kind::mixed, 0.3);
  }
  return result;
}

}  // namespace earthrise::bench
