#include <fmt/format.h>

#include "bench/booth.h"
#include "core/files.h"
#include "core/scratch.h"
#include "instruments/terrain_warning.h"
#include "media/image_file.h"
#include "runtime/demos/parts.h"
#include "runtime/overrides.h"
#include "runtime/timeline.h"

namespace earthrise::bench {

Result cockpit(const Context& context) {
  constexpr double most_ratio = 1.3;
  const ScratchFolder folder;
  write_file(
      folder.path() / "scene.xml",
      fmt::format("<scene><terrain><elevation src='{}'/></terrain><time utc='2026-06-21T22:00:00Z'/><scenery>"
                  "<aircraft name='own' main='true' eye='13,0,-1' pos='46.8,-121.92,2600' rot='60,0,0'>"
                  "<rates axes='body' velocity='130,0,0'/></aircraft></scenery></scene>",
                  context.rainier.string()));
  const runtime::Setup bare = runtime::make_setup(scene::load_scene(folder.path() / "scene.xml"), {});
  runtime::Setup full = bare;
  runtime::add_cockpit_displays(full.scene);
  runtime::Timeline bare_flight(bare, false, context.log);
  runtime::Timeline full_flight(full, false, context.log);
  Booth plain(bare, bare_flight.at({}).value(), {1280, 720}, context.log);
  Booth equipped(full, full_flight.at({}).value(), {1280, 720}, context.log);

  // Every chart is made anew for each frame, and the frame waits for it.
  query::Rays rays(context.log);
  std::vector<double> with;
  std::vector<double> without;
  for (int round = 1; round <= 15; ++round) {
    const RunTime time = round * std::chrono::milliseconds(200);
    const runtime::Moment moment = full_flight.at(time).value();
    plain.show(bare_flight.at(time).value());
    equipped.show(moment);
    wait_until_idle();
    without.push_back(plain.frame());
    const WallClock::time_point begun = WallClock::now();
    std::ignore = instruments::look_ahead({rays, moment.world, time}, *moment.world->main_entity(), {});
    equipped.frame();
    with.push_back(elapsed_ms(begun));
  }
  if (!context.pictures.empty()) media::write_png(context.pictures / "cockpit.png", equipped.picture());

  Result result{.unit = "ms a frame at medium", .peer_is = "the same flight with no displays"};
  result.ours = quantile(with, 0.5);
  result.peer = quantile(without, 0.5);
  result.figures = {{"ratio", result.ours / result.peer}};
  result.targets = {{"all displays together add at most 30%", result.ours <= most_ratio * result.peer}};
  return result;
}

}  // namespace earthrise::bench
