#include "runtime/still.h"

#include "core/error.h"
#include "runtime/first_view.h"
#include "runtime/ground_probe.h"
#include "runtime/sunlight.h"
#include "terrain/surface/layers.h"

namespace earthrise::runtime {

Still take_still(const Setup& setup, const std::shared_ptr<const world::Snapshot>& snapshot,
                 const StillRequest& wanted, const std::atomic<bool>& stop, Log& log) {
  const command::Display& display = setup.scene.settings.display();
  const auto device = gpu::open_device(setup.device, log);
  render::RendererOptions options = renderer_options(display, *device, false);
  if (wanted.radiance) options.quality.film = render::Film::radiance;
  Still still;
  Report& report = still.report;
  report = {
      .device = gpu::name_of(*device), .quality = std::string(options.quality.name), .snapshot = snapshot};
  report.eye = first_view(setup, *snapshot, false);
  report.utc = snapshot->utc_at({}).value_or(first_time(setup, *snapshot, report.eye));

  const Geodetic place = to_geodetic(snapshot->ground->planet().body(), report.eye.position);
  warn_if_underground(place, snapshot->ground->at(place.where).height, snapshot->ground->planet(), log);

  render::Target target(device);
  render::ViewRequest request{.view = view_from(report.eye, display, picture_size(display), *snapshot),
                              .target = &target,
                              .survey = wanted.survey};
  const std::optional<Seat> seat = seat_in(*snapshot, display.view());
  if (seat && !setup.camera && setup.follow == ui::CameraMode::cockpit && is_inside(*seat))
    request.hidden_entity = seat->entity->id;

  render::Renderer renderer(device, snapshot->ground, options, log);
  bool announced = false;
  const bool settled = renderer.settle(*snapshot, report.utc, {&request, 1}, [&] {
    if (!announced && snapshot->ground->layers().is_large() &&
        WallClock::now() - setup.start > std::chrono::seconds(10)) {
      log.say(
          "earthrise: still loading terrain; a large raster without overviews is read through once, then "
          "cached");
      announced = true;
    }
    return !stop;
  });
  constexpr auto stopped = "stopped before the picture was ready; nothing was written.";
  if (!settled) throw InputError(stopped);

  const WallClock::time_point begun = WallClock::now();
  report.last_frame = renderer.draw(*snapshot, report.utc, {&request, 1});
  if (wanted.radiance) {
    still.radiance = target.read_radiance();
  } else {
    still.picture = target.read_picture();
  }
  if (wanted.survey) still.survey = target.read_survey();
  report.frame_ms.add(1000 * to_seconds(WallClock::now() - begun));
  report.first_frame_s = report.settled_s = to_seconds(WallClock::now() - setup.start);
  require_valid_use(*device);
  if (!wanted.sunlight) return still;
  still.sunlight = sunlight_of(still.survey, request.view, *snapshot, report.utc, stop);
  if (still.sunlight.empty()) throw InputError(stopped);
  return still;
}

}  // namespace earthrise::runtime
