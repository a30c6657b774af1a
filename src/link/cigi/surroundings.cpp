#include "link/cigi/surroundings.h"

#include <fmt/core.h>

#include <algorithm>

namespace earthrise::link::cigi {
namespace {

double share_of(double percent) { return std::clamp(percent / 100, 0.0, 1.0); }

bool is_global(int scope, Desk& desk) {
  if (scope != 0)
    desk.warn_once(
        "scope",
        "sets the weather or the sea of a region or an entity, which is skipped. Use the global scope.");
  return scope == 0;
}

std::optional<Utc> utc_of(const CelestialSphere& sphere) {
  using namespace std::chrono;
  const uint32_t month_number = sphere.date / 1'000'000;
  const year_month_day date(year(static_cast<int>(sphere.date % 10'000)), month(std::min(month_number, 13U)),
                            day(sphere.date / 10'000 % 100));
  if (!date.ok() || sphere.hour > 23 || sphere.minute > 59 || sphere.seconds < 0 || sphere.seconds > 61)
    return {};
  return Utc{to_seconds(sys_days(date).time_since_epoch()) + sphere.hour * 3600 + sphere.minute * 60 +
             sphere.seconds};
}

std::optional<command::View> view_in(const world::Snapshot& world, bool is_group, int number) {
  if (!world.views) return {};
  const std::map<int, command::View>& all = is_group ? world.views->groups : world.views->views;
  return all.contains(number) ? std::optional(all.at(number)) : std::nullopt;
}

bool apply_view(const command::View& change, bool is_group, Desk& desk) {
  command::Command command;
  *(is_group ? command.mutable_view_group() : command.mutable_view()) = change;
  return desk.apply(command);
}

}  // namespace

void Surroundings::take(const ViewControl& control, Desk& desk) {
  using command::View;
  constexpr std::array setters{&View::set_x,   &View::set_y,     &View::set_z,
                               &View::set_yaw, &View::set_pitch, &View::set_roll};
  View view;
  view.set_number(control.group_id != 0 ? control.group_id : control.view_id);
  view.set_entity(entities_.name_of(control.entity_id, desk));
  for (size_t i = 0; i < setters.size(); ++i) {
    if (control.enabled[i]) (view.*setters[i])(control.values[i]);
  }
  change_view(view, control.group_id != 0, desk);
}

void Surroundings::take(const ViewDefinition& definition, Desk& desk) {
  if (definition.projection || definition.mirror != 0)
    desk.warn_once(
        "projection",
        "asks for an orthographic or mirrored view. Views are always in perspective, and never mirrored.");
  command::View view;
  view.set_number(definition.view_id);
  view.set_group(definition.group_id);
  if (!definition.projection) {
    if (definition.left_enable) view.set_left(definition.left);
    if (definition.right_enable) view.set_right(definition.right);
    if (definition.top_enable) view.set_top(definition.top);
    if (definition.bottom_enable) view.set_bottom(definition.bottom);
  }
  change_view(view, false, desk);
}

void Surroundings::change_view(const command::View& change, bool is_group, Desk& desk) {
  const std::optional<command::View> before = view_in(desk.world().state(), is_group, change.number());
  if (before) {
    command::View after = *before;
    after.MergeFrom(change);
    if (after.SerializeAsString() == before->SerializeAsString()) return;
  }
  if (apply_view(change, is_group, desk)) first_views_.try_emplace({is_group, change.number()}, before);
}

void Surroundings::take(const CelestialSphere& sphere, Desk& desk) {
  const world::Calendar calendar = desk.world().state().calendar;
  command::Command command;
  command::Time& time = *command.mutable_time();
  if (const double rate = sphere.ephemeris_enable ? 1 : 0; rate != calendar.rate) time.set_rate(rate);
  const std::optional<Utc> utc = sphere.date_time_valid ? utc_of(sphere) : std::nullopt;
  if (sphere.date_time_valid && !utc)
    desk.fault(Fault::refused,
               fmt::format("has the impossible time {}:{} on {}. Write the date as MMDDYYYY.", sphere.hour,
                           sphere.minute, sphere.date),
               "date");
  if (utc) {
    // A host may repeat the present minute in every message.
    const bool is_repeat = std::exchange(last_time_, utc) == utc;
    const double leeway = sphere.ephemeris_enable ? (is_repeat ? 60 : 0.05) : 0;
    const std::optional<Utc> shown = calendar.utc_at(desk.now());
    if (!shown || std::abs(shown->seconds - utc->seconds) > leeway)
      time.mutable_utc()->set_seconds(utc->seconds);
  }
  if ((time.has_utc() || time.has_rate()) && desk.apply(command) && !first_calendar_)
    first_calendar_ = calendar;
}

void Surroundings::take(const Atmosphere& air, Desk& desk) {
  command::Weather change;
  if (air.visibility > 0) change.set_visibility(air.visibility);
  change.set_temperature(air.air_temp);
  change.set_humidity(share_of(air.humidity));
  change.set_pressure(air.pressure * 100);
  change.set_wind_speed(air.wind_speed);
  change.set_wind_from(air.wind_direction);
  change.set_wind_up(air.wind_vertical);
  change_weather("air", change, desk);
}

void Surroundings::take(const Weather& weather, Desk& desk) {
  constexpr int most_severe = 5;
  if (!is_global(weather.scope, desk)) return;
  command::Weather change;
  command::WeatherLayer& layer = *change.add_layer();
  layer.set_number(weather.layer_id);
  layer.set_on(weather.weather_enable);
  layer.set_cloud_type(command::CloudType_IsValid(weather.cloud_type)
                           ? static_cast<command::CloudType>(weather.cloud_type)
                           : command::CLOUD_TYPE_NONE);
  layer.set_base(over_sea_level(weather.base_elevation, desk));
  layer.set_thickness(std::max(weather.thickness, 0.0));
  layer.set_transition(std::max(weather.transition_band, 0.0));
  layer.set_coverage(share_of(weather.coverage));
  layer.set_visibility(std::max(weather.visibility, 0.0));
  layer.set_severity(std::min(weather.severity, most_severe));
  layer.set_lightning(weather.random_lightning);
  layer.set_wind_speed(weather.wind_speed);
  layer.set_wind_from(weather.wind_direction);
  layer.set_wind_up(weather.wind_vertical);
  change_weather(fmt::format("layer {}", weather.layer_id), change, desk);
}

void Surroundings::take(const MaritimeSurface& surface, Desk& desk) {
  if (!is_global(surface.scope, desk)) return;
  command::Weather change;
  command::Sea& sea = *change.mutable_sea();
  sea.set_tide(surface.surface_enable ? over_sea_level(surface.surface_height, desk) : 0);
  sea.set_whitecaps(surface.surface_enable && surface.whitecap_enable);
  sea.set_temperature(surface.water_temp);
  sea.set_clarity(share_of(surface.clarity));
  change_weather("sea", change, desk);
}

void Surroundings::take(const Wave& wave, Desk& desk) {
  if (!is_global(wave.scope, desk)) return;
  command::Weather change;
  command::Wave& train = *change.mutable_sea()->add_wave();
  train.set_number(wave.wave_id);
  train.set_on(wave.wave_enable);
  train.set_height(std::max(wave.height, 0.0));
  train.set_length(std::max(wave.wavelength, 0.0));
  train.set_period(std::max(wave.period, 0.0));
  train.set_heading(wave.direction);
  train.set_phase(wave.phase_offset);
  change_weather(fmt::format("wave {}", wave.wave_id), change, desk);
}

void Surroundings::change_weather(const std::string& subject, const command::Weather& change, Desk& desk) {
  const std::string words = change.SerializeAsString();
  if (std::exchange(last_weather_[subject], words) == words) return;
  const auto& before = desk.world().state().environment.weather;
  if (!first_weather_) first_weather_ = before ? *before : command::Weather();
  command::Command command;
  *command.mutable_weather() = change;
  desk.apply(command);
}

/// These heights have no place, so sea level is that under the main entity, to a decimetre.
double Surroundings::over_sea_level(double height, const Desk& desk) const {
  const world::Snapshot& world = desk.world().state();
  const world::Entity* main = datum_ == command::DATUM_ELLIPSOID ? world.main_entity() : nullptr;
  if (main == nullptr || !main->placed) return height;
  const Planet& planet = world.ground->planet();
  return height -
         std::round(10 * planet.sea_level(to_geodetic(planet.body(), main->pose.position).where)) / 10;
}

void Surroundings::reset(Desk& desk) {
  for (const auto& [key, first] : std::exchange(first_views_, {})) {
    command::View removal;
    removal.set_number(key.second);
    removal.set_remove(true);
    apply_view(removal, key.first, desk);
    if (first) apply_view(*first, key.first, desk);
  }
  command::Command command;
  if (const std::optional<world::Calendar> calendar = std::exchange(first_calendar_, std::nullopt)) {
    command.mutable_time()->set_rate(calendar->rate);
    if (const std::optional<Utc> utc = calendar->utc_at(desk.now()))
      command.mutable_time()->mutable_utc()->set_seconds(utc->seconds);
    desk.apply(command);
  }
  if (const std::optional<command::Weather> weather = std::exchange(first_weather_, std::nullopt)) {
    *command.mutable_weather() = *weather;
    command.mutable_weather()->set_reset(true);
    desk.apply(command);
  }
  last_time_.reset();
  last_weather_.clear();
}

}  // namespace earthrise::link::cigi
