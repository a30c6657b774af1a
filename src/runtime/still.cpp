#include "runtime/still.h"

#include "core/error.h"
#include "runtime/ground_probe.h"
#include "runtime/sunlight.h"
#include "terrain/surface/layers.h"

namespace earthrise::runtime {

namespace {

render::RendererOptions options_for(const Setup& setup, const StillRequest& wanted,
                                    const gpu::Device& device) {
  render::RendererOptions options = renderer_options(setup.scene.settings.display(), device, false);
  if (wanted.radiance) options.quality.film = render::Film::radiance;
  return options;
}

}  // namespace

Studio::Studio(const Setup& setup, const StillRequest& wanted, Log& log)
    : setup_(setup),
      wanted_(wanted),
      log_(log),
      device_(gpu::open_device(setup.device, log)),
      options_(options_for(setup, wanted, *device_)),
      easel_(setup, device_, options_, wanted.survey, log),
      report_{.device = gpu::name_of(*device_), .quality = std::string(options_.quality.name)} {
  const command::Display& display = setup.scene.settings.display();
  if ((wanted.radiance || wanted.survey) && (display.preview() || display.pattern() != command::PATTERN_NONE))
    throw InputError(
        "a preview or a test pattern is only a picture, with no radiance, range or labels. Write a .png "
        "alone.");
}

std::optional<Still> Studio::take(const Moment& moment, const std::atomic<bool>& stop) {
  const command::Display& display = setup_.scene.settings.display();
  const world::Snapshot& world = *moment.world;
  if (const std::string flaw = missing_camera(setup_, world); !flaw.empty()) throw InputError("{}", flaw);
  const Geodetic place = to_geodetic(world.ground->planet().body(), moment.shot.eye.position);
  if (world.has_planet)
    warn_if_underground(place, world.ground->at(place.where).height, world.ground->planet(), log_);
  const Sitting sitting{.moment = moment, .pattern = display.pattern()};
  const Sheet sheet{picture_size(display)};
  if (!settle(sitting, sheet, stop)) return {};

  const WallClock::time_point begun = WallClock::now();
  report_.last_frame = easel_.draw(sitting, {&sheet, 1});
  Still still;
  if (wanted_.radiance) {
    still.radiance = easel_.picture().read_radiance();
  } else {
    still.picture = easel_.picture().read_picture();
  }
  if (wanted_.survey) still.survey = easel_.picture().read_survey();
  report_.frame_ms.add(1000 * to_seconds(WallClock::now() - begun));
  if (!report_.settled_s)
    report_.first_frame_s = report_.settled_s = to_seconds(WallClock::now() - setup_.start);
  report_.snapshot = moment.world;
  report_.eye = moment.shot.eye;
  report_.views = easel_.shown();
  report_.utc = moment.utc;
  report_.time = moment.time;
  still.report = report_;
  require_valid_use(*device_);
  if (!wanted_.sunlight) return still;
  const std::vector<ShownView>& views = easel_.shown();
  if (views.size() != 1 || glm::ivec2(views[0].view.width, views[0].view.height) != sheet.size ||
      !world.has_planet)
    throw InputError(
        "sunlight is mapped for one camera on a planet, with no warp. Leave it out, or choose a view with "
        "--camera.");
  still.sunlight = sunlight_of(still.survey, views[0].view, world, moment.utc, stop);
  if (still.sunlight.empty()) return {};
  return still;
}

bool Studio::settle(const Sitting& sitting, const Sheet& sheet, const std::atomic<bool>& stop) {
  bool may_announce = !report_.settled_s && sitting.moment.world->ground->layers().is_large();
  const auto keep_going = [&] {
    if (may_announce && WallClock::now() - setup_.start > std::chrono::seconds(10)) {
      log_.say(
          "earthrise: still loading terrain; a large raster without overviews is read through once, then "
          "cached");
      may_announce = false;
    }
    return !stop;
  };
  return easel_.settle(sitting, {&sheet, 1}, keep_going);
}

Still take_still(const Setup& setup, const std::shared_ptr<const world::Snapshot>& snapshot,
                 const StillRequest& wanted, const std::atomic<bool>& stop, Log& log, RunTime time) {
  const Shot shot = Director(false).shot_of(setup, *snapshot);
  const Utc utc = snapshot->utc_at({}).value_or(first_time(setup, *snapshot, shot.eye));
  std::optional<Still> still = Studio(setup, wanted, log).take({time, snapshot, utc, shot}, stop);
  if (!still) throw InputError(stopped_too_soon);
  return std::move(*still);
}

}  // namespace earthrise::runtime
