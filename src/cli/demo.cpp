#include "runtime/demos/demo.h"

#include <fmt/core.h>

#include <utility>

#include "cli/outlets.h"
#include "cli/picture.h"
#include "media/image_file.h"
#include "runtime/still.h"

namespace earthrise::cli {
namespace {

/// Returns the last world, and its time.
std::pair<std::shared_ptr<const world::Snapshot>, RunTime> fly_demo(const runtime::Demo& demo,
                                                                    const runtime::Setup& setup,
                                                                    const RunArguments& arguments,
                                                                    const Context& context) {
  runtime::Viewer viewer(setup, arguments.headless, context.log);
  std::optional<runtime::DemoHost> host;
  if (!setup.follows())
    host.emplace(demo, viewer.links().links.front().address,
                 [&](const command::Command& command) { viewer.apply(command); });
  run_to_the_end(viewer, arguments, context);
  return {viewer.report().snapshot, viewer.report().time};
}

/// Holds the flight at a moment, so that its picture does not depend on how long the viewer took to start.
runtime::Demo stopped_at(runtime::Demo demo, double end) {
  const auto stop = [end](auto& at) {
    if (at) at = [end, running = at](double time) { return running(std::min(time, end)); };
  };
  stop(demo.poses_at);
  stop(demo.channels_at);
  return demo;
}

}  // namespace

void demo(const RunArguments& arguments, const Context& context) {
  const std::atomic<bool>& stop = context.catch_signals();
  const runtime::Demo chosen = runtime::demo_named(arguments.demo);
  if (!chosen.note.empty()) context.log.say("earthrise: " + chosen.note);
  runtime::Setup setup = make_setup(chosen.scene, picture_of(arguments), context);
  if (arguments.picture.follow.empty()) setup.follow = chosen.follow;
  setup.chase = chosen.chase;
  RunArguments flight = arguments;
  flight.headless = arguments.headless || (arguments.lockstep.join.empty() && !runtime::can_open_window());
  add_outputs(flight, setup);
  add_listeners(arguments, setup.scene.settings);
  if (!flight.headless || has_other_outlets(arguments)) {
    check_output(flight.screenshot, {".png"});
    fly_demo(chosen, setup, flight, context);
    return;
  }

  // With no window there is only the picture to see, so it is drawn at leisure where the flight ends.
  const Path picture =
      std::exchange(flight.screenshot, {}).empty() ? "earthrise-demo.png" : arguments.screenshot;
  check_output(picture, {".png"});
  refuse_overwriting(setup, {picture});
  flight.duration = arguments.duration.value_or(2);
  const auto [snapshot, time] = fly_demo(stopped_at(chosen, *flight.duration), setup, flight, context);
  command::Display& display = *setup.scene.settings.mutable_display();
  if (!display.has_quality()) display.set_quality(command::QUALITY_HIGH);
  const std::atomic<bool> never = false;
  media::write_png(picture,
                   runtime::take_still(setup, snapshot, {}, stop ? never : stop, context.log, time).picture);
  context.log.say(fmt::format("earthrise: {}the picture is in {}",
                              arguments.headless ? "" : "there is no display, so ",
                              std::filesystem::absolute(picture).string()));
}

}  // namespace earthrise::cli
