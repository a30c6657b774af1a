#include "runtime/still.h"

#include "core/error.h"
#include "runtime/ground_probe.h"
#include "runtime/sunlight.h"
#include "terrain/surface/layers.h"

namespace earthrise::runtime {

Studio::Studio(const Setup& setup, const StillRequest& wanted, Log& log)
    : setup_(setup),
      wanted_(wanted),
      log_(log),
      device_(gpu::open_device(setup.device, log)),
      options_(renderer_options(setup.scene.settings.display(), *device_, false)),
      target_(device_),
      report_{.device = gpu::name_of(*device_), .quality = std::string(options_.quality.name)} {
  if (wanted.radiance) options_.quality.film = render::Film::radiance;
}

std::optional<Still> Studio::take(const Moment& moment, const std::atomic<bool>& stop) {
  const command::Display& display = setup_.scene.settings.display();
  const world::Snapshot& world = *moment.world;
  if (const std::string flaw = missing_camera(setup_, world); !flaw.empty()) throw InputError("{}", flaw);
  const Geodetic place = to_geodetic(world.ground->planet().body(), moment.shot.eye.position);
  if (world.has_planet)
    warn_if_underground(place, world.ground->at(place.where).height, world.ground->planet(), log_);
  const render::ViewRequest whole{.view = view_from(moment.shot.eye, display, picture_size(display), world),
                                  .target = &target_,
                                  .hidden_entity = moment.shot.inside,
                                  .survey = wanted_.survey};
  const std::vector<render::ViewRequest> requests = panes_.split(whole, moment.shot, display);
  if (wanted_.sunlight && (requests.size() > 1 || !world.has_planet))
    throw InputError(
        "sunlight is mapped for one camera on a planet. Leave it out, or choose a view with --camera.");
  if (!renderer_) renderer_.emplace(device_, world.ground, options_, log_);
  if (!settle(moment, requests, stop)) return {};

  const WallClock::time_point begun = WallClock::now();
  report_.last_frame = renderer_->draw(world, moment.utc, requests, moment.time);
  Still still;
  if (wanted_.radiance) {
    still.radiance = target_.read_radiance();
  } else {
    still.picture = target_.read_picture();
  }
  if (wanted_.survey) still.survey = target_.read_survey();
  report_.frame_ms.add(1000 * to_seconds(WallClock::now() - begun));
  if (!report_.settled_s)
    report_.first_frame_s = report_.settled_s = to_seconds(WallClock::now() - setup_.start);
  report_.snapshot = moment.world;
  report_.eye = moment.shot.eye;
  report_.views = panes_.shown();
  report_.utc = moment.utc;
  report_.time = moment.time;
  still.report = report_;
  require_valid_use(*device_);
  if (!wanted_.sunlight) return still;
  still.sunlight = sunlight_of(still.survey, requests[0].view, world, moment.utc, stop);
  if (still.sunlight.empty()) return {};
  return still;
}

bool Studio::settle(const Moment& moment, std::span<const render::ViewRequest> requests,
                    const std::atomic<bool>& stop) {
  bool may_announce = !report_.settled_s && moment.world->ground->layers().is_large();
  const auto keep_going = [&] {
    if (may_announce && WallClock::now() - setup_.start > std::chrono::seconds(10)) {
      log_.say(
          "earthrise: still loading terrain; a large raster without overviews is read through once, then "
          "cached");
      may_announce = false;
    }
    return !stop;
  };
  return renderer_->settle(*moment.world, moment.utc, requests, keep_going, moment.time);
}

Still take_still(const Setup& setup, const std::shared_ptr<const world::Snapshot>& snapshot,
                 const StillRequest& wanted, const std::atomic<bool>& stop, Log& log) {
  const Shot shot = Director(false).shot_of(setup, *snapshot);
  const Utc utc = snapshot->utc_at({}).value_or(first_time(setup, *snapshot, shot.eye));
  std::optional<Still> still = Studio(setup, wanted, log).take({{}, snapshot, utc, shot}, stop);
  if (!still) throw InputError(stopped_too_soon);
  return std::move(*still);
}

}  // namespace earthrise::runtime
