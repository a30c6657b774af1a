#include <fmt/core.h>

#include "bench/barrier.h"
#include "bench/booth.h"
#include "bench/scenes.h"
#include "media/image_file.h"
#include "runtime/overrides.h"

namespace earthrise::bench {
namespace {
namespace projecting {

/// With that frustum for its one channel.
runtime::Setup unwarped(runtime::Setup setup, const optics::View& view) {
  const auto channel = std::make_shared<const optics::Channel>(optics::Channel{
      "plain", {view.width, view.height}, optics::directions_of(view.frustum, view.eye.parent_from_body)});
  setup.rig = std::make_shared<const optics::Rig>(optics::Rig{{{channel, channel}}});
  return setup;
}

}  // namespace projecting
}  // namespace

Result channels(const Context& context) {
  constexpr double most_ratio = 1.15;
  const Scene scene = day_scene(context);
  const runtime::Moment moment{
      {}, std::make_shared<const world::Snapshot>(scene.world), scene.utc, {scene.view.eye}};
  const runtime::Setup setup =
      runtime::make_setup({}, {.display = {{"show", "middle-3"}}, .display_file = EXAMPLE_DOME});
  const optics::SharedChannel channel = setup.rig->members.at(0).channel;
  const optics::View source = optics::Sources(channel).from({}, channel->size).at(0).view;
  Booth warped(setup, moment, channel->size, context.log);
  Booth plain(projecting::unwarped(setup, source), moment, channel->size, context.log);
  Booth alone(projecting::unwarped(setup, source), moment, {source.width, source.height}, context.log);
  if (!context.pictures.empty()) media::write_png(context.pictures / "channels.png", warped.picture());

  std::array<std::vector<double>, 3> times;
  for (int round = 0; round < 15; ++round) {
    times[0].push_back(warped.frame());
    times[1].push_back(plain.frame());
    times[2].push_back(alone.frame());
  }
  const double ours = quantile(times[0], 0.5);
  const double peer = quantile(times[1], 0.5);
  return {.ours = ours,
          .peer = peer,
          .unit = "ms a frame at medium",
          .peer_is = "the same frustum at the projector's 1920x1200, with no warp or blend",
          .figures = {{"ratio", ours / peer},
                      {"source_picture", fmt::format("{}x{}", source.width, source.height)},
                      {"source_picture_alone_ms", quantile(times[2], 0.5)},
                      {"ratio_to_that", ours / quantile(times[2], 0.5)}},
          .targets = {{"warp and blend add at most 15%",
                       ours <= most_ratio * std::min(peer, quantile(times[2], 0.5))}},
          .tables = barrier_table()};
}

}  // namespace earthrise::bench
