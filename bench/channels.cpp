#include <fmt/core.h>

#include "bench/barrier.h"
#include "bench/measure.h"
#include "bench/scenes.h"
#include "media/image_file.h"
#include "runtime/easel.h"
#include "runtime/overrides.h"

namespace earthrise::bench {
namespace {
namespace projecting {

/// A settled display of the day scene.
class Booth {
 public:
  Booth(runtime::Setup setup, const Scene& scene, glm::ivec2 size, Log& log)
      : setup_(std::move(setup)),
        device_(gpu::open_device({}, log)),
        easel_(setup_, device_, {.quality = render::qualities[command::QUALITY_MEDIUM], .live = false}, false,
               log),
        sitting_{{{}, std::make_shared<const world::Snapshot>(scene.world), scene.utc, {scene.view.eye}}},
        sheet_{size} {
    easel_.settle(sitting_, {&sheet_, 1}, {});
    frame();
  }

  /// Milliseconds until the device has finished it.
  double frame() {
    const WallClock::time_point begun = WallClock::now();
    easel_.draw(sitting_, {&sheet_, 1});
    gpu::wait_for(*device_, gpu::last_ticket(*device_));
    return elapsed_ms(begun);
  }

  [[nodiscard]] media::Image picture() const { return easel_.picture().read_picture(); }

 private:
  runtime::Setup setup_;
  std::shared_ptr<gpu::Device> device_;
  runtime::Easel easel_;
  runtime::Sitting sitting_;
  runtime::Sheet sheet_;
};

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
  const runtime::Setup setup =
      runtime::make_setup({}, {.display = {{"show", "middle-3"}}, .display_file = EXAMPLE_DOME});
  const optics::SharedChannel channel = setup.rig->members.at(0).channel;
  const optics::View source = optics::Sources(channel).from({}, channel->size).at(0).view;
  projecting::Booth warped(setup, scene, channel->size, context.log);
  projecting::Booth plain(projecting::unwarped(setup, source), scene, channel->size, context.log);
  projecting::Booth alone(projecting::unwarped(setup, source), scene, {source.width, source.height},
                          context.log);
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
