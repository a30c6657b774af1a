// The tracer gets its lights, coats and exposure from the functions that give the renderer its own.
#include "runtime/traced_still.h"
#include "runtime/displays.h"

#include "core/error.h"
#include "render/studio/studio_light.h"
#include "render/things/look.h"
#include "render/things/tracery.h"
#include "runtime/ground_probe.h"
#include "terrain/shadows/place_skyline.h"
#include "terrain/shadows/profile.h"
#include "trace/studio.h"
#include "trace/tone.h"
#include "world/local_frame.h"

namespace earthrise::runtime {
namespace {
namespace tracing {

constexpr float pi = std::numbers::pi_v<float>;

ShownView view_of(const Setup& setup, const Moment& moment) {
  if (const std::string flaw = missing_camera(setup, *moment.world); !flaw.empty())
    throw InputError("{}", flaw);
  const command::Display& display = setup.scene.settings.display();
  if (!is_plain(display) || display.pattern() != command::PATTERN_NONE)
    throw InputError(
        "the path tracer draws one pinhole view, with no channels, stereo or pattern. Add --projection "
        "perspective, or leave those out.");
  const glm::ivec2 size = picture_size(display);
  const std::vector<ShownView> views =
      lay_out(view_from(moment.shot.eye, display, size, *moment.world), moment.shot, display);
  if (views.size() > 1)
    throw InputError("the path tracer draws one camera, and this scene has {}. Choose one with --camera.",
                     views.size());
  const optics::View& view = views.front().view;
  if (glm::ivec2(view.width, view.height) != size)
    throw InputError(
        "the path tracer needs its camera to fill the picture. Give it a --size of the shape of {}x{}.",
        view.width, view.height);
  return views.front();
}

double clearance_at_eye(const render::Outlook& outlook) {
  constexpr size_t page_budget = size_t{64} << 20;
  terrain::Relief relief(*outlook.world.ground, terrain::Filter::smooth, page_budget);
  terrain::ReliefReader reader(relief);
  const glm::dvec3& light = outlook.daylight.key().direction;
  return glm::degrees(terrain::elevation_of(light, up_at(outlook.place.where))) -
         terrain::skyline_from(reader, outlook.view.eye.position, 0, light).front();
}

trace::Disc disc_of(const sky::Luminary& source) {
  return {source.direction, static_cast<float>(source.radius), source.illuminance};
}

trace::Surroundings even(const glm::vec3& radiance) {
  return [radiance](const glm::vec3&) { return radiance; };
}

trace::Lighting studio_lighting(const render::Outlook& outlook, const trace::Tone& tone) {
  trace::Disc key = disc_of(outlook.daylight.sun);
  key.is_seen = false;
  const glm::vec3 up = render::level_axes(*outlook.studio)[2];
  const glm::vec3 ambient = outlook.ambient;
  const std::optional<glm::vec3>& background = outlook.studio->background;
  return {.discs = {key},
          .around = [room = trace::studio_around(key, up),
                     ambient](const glm::vec3& way) { return room(way) + ambient / pi; },
          .backdrop = background ? even(trace::radiance_shown_as(*background, tone))
                                 : trace::studio_backdrop(key, up, ambient)};
}

/// The Earth's air dims the discs as it does at the eye, and gives an even sky.
trace::Lighting planet_lighting(const render::Outlook& outlook) {
  trace::Lighting lighting{.discs = {disc_of(outlook.daylight.sun), disc_of(outlook.daylight.companion)}};
  lighting.discs[1].lit_from = lighting.discs[0].towards;
  glm::vec3 sky_lux(0);
  if (outlook.world.ground->planet().body().kind == BodyKind::earth) {
    const float height = std::clamp(static_cast<float>(outlook.place.height / 1000), 0.0F, sky::air_depth);
    sky_lux = sky::night_glow;
    for (trace::Disc& disc : lighting.discs) {
      const float cos_zenith = glm::dot(glm::vec3(up_at(outlook.place.where)), disc.towards);
      sky_lux += disc.lux * outlook.atmosphere.skylight(height, cos_zenith);
      disc.lux *= outlook.atmosphere.transmittance(height, cos_zenith);
    }
  }
  lighting.around = even((sky_lux + glm::vec3(outlook.ambient)) / pi);
  lighting.backdrop = even(sky_lux / pi);
  return lighting;
}

std::vector<trace::Lamp> lamps_of(const render::LitLights& lit) {
  constexpr float beyond_all = 1e11F;
  std::vector<trace::Lamp> lamps;
  lamps.reserve(lit.local.size() + lit.directional.size());
  for (size_t i = 0; i < lit.local.size(); ++i) {
    lamps.push_back(
        {lit.local[i].offset,
         [light = &lit.local[i]](const glm::vec3& at) { return render::illuminance_from(*light, at); },
         lit.carriers[i]});
  }
  for (const render::DirectionalLight& light : lit.directional)
    lamps.push_back({light.towards * beyond_all, even(light.lux)});
  return lamps;
}

void add_figures(const std::vector<world::Entity>& entities, const Shot& shot, trace::Subject& subject,
                 Log& log) {
  for (const world::Entity& entity : entities) {
    const render::Look look = render::look_of(entity).value_or(render::Look());
    if (!entity.shown()) continue;
    if (look.style != render::Style::plain) {
      log.warn_once("traced styles", "the path tracer leaves out labels and wireframes");
      continue;
    }
    const bool is_only_drawn = entity.label == render::unlabelled;
    subject.figures.push_back({&entity, look.colour, look.replaces_colour, look.opacity, look.gloss,
                               is_only_drawn || entity.id != shot.inside, !is_only_drawn});
  }
}

void check(const world::Snapshot& world, const Shot& shot, const StillRequest& wanted, Log& log) {
  if (!world.databases.empty())
    throw InputError("the path tracer cannot draw a <database>. Remove it, or choose another --quality.");
  if (wanted.sunlight && !world.has_planet)
    throw InputError("sunlight is mapped only on a planet. Leave it out.");
  if (std::ranges::any_of(world.environment.sky_box.faces, [](const auto& face) { return face != nullptr; }))
    log.warn_once("traced sky box", "the path tracer leaves out the sky box");
  if (!world.has_planet) return;
  const Planet& planet = world.ground->planet();
  const Geodetic place = to_geodetic(planet.body(), shot.eye.position);
  warn_if_underground(place, world.ground->at(place.where).height, planet, log);
  if (planet.body().kind == BodyKind::earth)
    log.warn_once("traced air", "the path tracer has no haze, and its sky is evenly bright");
}

}  // namespace tracing
}  // namespace

TracingStudio::TracingStudio(const Setup& setup, const StillRequest& wanted, trace::Options options, Log& log)
    : setup_(setup), wanted_(wanted), options_(std::move(options)), log_(log) {
  options_.survey = wanted.survey;
  options_.sunlight = wanted.sunlight;
}

std::optional<Still> TracingStudio::take(const Moment& moment, const std::atomic<bool>& stop) {
  const WallClock::time_point begun = WallClock::now();
  const world::Snapshot& world = *moment.world;
  const ShownView shown = tracing::view_of(setup_, moment);
  const optics::View& view = shown.view;
  tracing::check(world, moment.shot, wanted_, log_);
  const sky::Atmosphere air(world.environment.visibility);
  const sky::Heavens heavens = world.has_planet
                                   ? world.ephemeris->at(world.ground->planet().body().kind, moment.utc, log_)
                                   : sky::Heavens();
  const render::Outlook outlook =
      world.has_planet ? render::outlook_of(world, heavens, air, view, moment.time, tracing::clearance_at_eye)
                       : render::studio_outlook(world, heavens, air, view, moment.time);
  trace::Subject subject{.view = view,
                         .ground = world.has_planet ? world.ground.get() : nullptr,
                         .now = moment.time,
                         .tone = {outlook.exposure, !world.has_planet}};
  subject.lighting =
      world.has_planet ? tracing::planet_lighting(outlook) : tracing::studio_lighting(outlook, subject.tone);
  subject.lighting.lamps = tracing::lamps_of(outlook.lights);
  const std::vector<world::Entity> tracery = render::tracery_of(world, view, moment.time);
  tracing::add_figures(world.entities, moment.shot, subject, log_);
  tracing::add_figures(tracery, moment.shot, subject, log_);

  std::optional<trace::Traced> traced = trace::trace_picture(subject, options_, stop, log_);
  if (!traced) return {};
  Still still{.survey = {std::move(traced->range), std::move(traced->labels)},
              .sunlight = std::move(traced->sunlight)};
  if (wanted_.radiance) {
    still.radiance = std::move(traced->radiance);
  } else {
    still.picture = trace::develop(traced->radiance, subject.tone);
  }
  report_.frame_ms.add(1000 * to_seconds(WallClock::now() - begun));
  if (!report_.settled_s)
    report_.first_frame_s = report_.settled_s = to_seconds(WallClock::now() - setup_.start);
  report_.snapshot = moment.world;
  report_.eye = moment.shot.eye;
  report_.views = {shown};
  report_.utc = moment.utc;
  report_.time = moment.time;
  still.report = report_;
  return still;
}

}  // namespace earthrise::runtime
