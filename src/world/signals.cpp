#include "world/signals.h"

#include "core/error.h"
#include "world/advance.h"
#include "world/local_frame.h"

namespace earthrise::world {
namespace {
namespace signalling {

std::optional<double> word_of(const Entity& entity, std::string_view word, const Snapshot& world) {
  const Flight flight = flight_of(entity, world);
  const glm::dvec3 at = world.frame ? world.frame->to_local(entity.pose).position : glm::dvec3(NAN);
  const auto words =
      std::to_array<std::pair<std::string_view, double>>({{"lat", flight.where.lat},
                                                          {"lon", flight.where.lon},
                                                          {"height", flight.height},
                                                          {"heading", flight.attitude.heading},
                                                          {"pitch", flight.attitude.pitch},
                                                          {"roll", flight.attitude.roll},
                                                          {"speed", glm::length(flight.velocity)},
                                                          {"ground-speed", flight.ground_speed()},
                                                          {"climb", -flight.velocity.z},
                                                          {"track", flight.track()},
                                                          {"x", at.x},
                                                          {"y", at.y},
                                                          {"z", at.z}});
  const auto* found = std::ranges::find(words, word, &std::pair<std::string_view, double>::first);
  return found != words.end() && !std::isnan(found->second) ? std::optional(found->second) : std::nullopt;
}

/// Without its clamp, which could read from disk, and without its parent's moving parts.
Entity moved_to(const Entity& given, const Snapshot& world, RunTime time) {
  Entity entity = given;
  entity.clamp = Clamp::none;
  entity.trail.reset();
  entity.tracks.reset();
  entity.effects.reset();
  advance(entity, world, time, {});
  if (!entity.mount) return entity;
  const Entity parent = moved_to(world.entities[entity.mount->parent], world, time);
  entity.pose = {parent.pose.to_parent(entity.mount->pose.position),
                 parent.pose.parent_from_body * entity.mount->pose.parent_from_body};
  entity.velocity = parent.velocity;
  entity.placed = parent.placed;
  return entity;
}

std::optional<double> reading(const Snapshot& world, const std::string& name, RunTime time,
                              bool is_advanced) {
  if (const Signal* signal = signal_named(world, name)) return signal->value;
  if (name == "time") return to_seconds(time);
  const size_t dot = name.rfind('.');
  if (dot == std::string::npos || dot == 0) return {};
  const auto found = std::ranges::find(world.entities, std::string_view(name).substr(0, dot), &Entity::name);
  if (found == world.entities.end()) return {};
  const Entity entity = is_advanced ? *found : moved_to(*found, world, time);
  return entity.placed ? word_of(entity, std::string_view(name).substr(dot + 1), world) : std::nullopt;
}

int64_t steps_before(RunTime time, double stride) {
  return std::llround(std::ceil(to_seconds(time) / stride - 1e-9));
}

Named<Plot> plots_for(const Snapshot& world, const Named<Plot>& known, RunTime now) {
  constexpr size_t most_plots = 256;
  Named<Plot> plots;
  for (const auto& scope : fittings_of(world).overlays) {
    if (scope->type() != command::Overlay::TYPE_SCOPE) continue;
    for (const std::string& name : names_in(scope->signal())) {
      const auto is_it = [&](const auto& plot) {
        return plot->signal == name && plot->stride == stride_of(*scope);
      };
      if (std::ranges::any_of(plots, is_it) || plots.size() >= most_plots) continue;
      const auto found = std::ranges::find_if(known, is_it);
      plots.push_back(found != known.end()
                          ? *found
                          : std::make_shared<const Plot>(
                                Plot{name, stride_of(*scope), steps_before(now, stride_of(*scope))}));
    }
  }
  return plots;
}

}  // namespace signalling
}  // namespace

std::shared_ptr<const Signals> signals_after(const Signals* before, const command::Signal& change) {
  if (change.name().empty()) throw InputError("this signal has no name. Give it one.");
  if (change.text().size() > 10'000) throw InputError("a signal's text is over 10,000 bytes. Shorten it.");
  auto after = std::make_shared<Signals>(before != nullptr ? *before : Signals());
  auto place = std::ranges::lower_bound(after->all, change.name(), {}, &Signal::name);
  if (place != after->all.end() && (*place)->name == change.name()) place = after->all.erase(place);
  if (change.remove()) return after;
  if (after->all.size() >= most_signals)
    throw InputError("there are {} signals already, which is the limit. Remove some.", most_signals);
  after->all.insert(place, std::make_shared<const Signal>(
                               Signal{change.name(), change.value(),
                                      change.has_text() ? std::optional(change.text()) : std::nullopt}));
  return after;
}

std::shared_ptr<const Signals> signals_after(const Snapshot& world, const command::Overlay& change,
                                             RunTime now) {
  using command::Overlay;
  std::shared_ptr<const Signals> signals = world.signals;
  const Overlay* words = find_named(fittings_of(world).overlays, change.name());
  const Overlay::Type type = words != nullptr ? words->type() : Overlay::TYPE_GROUP;
  const bool is_control =
      type == Overlay::TYPE_BUTTON || type == Overlay::TYPE_CHECK_BOX || type == Overlay::TYPE_SLIDER;
  if (is_control && (change.has_value() || signal_named(world, signal_of(*words)) == nullptr)) {
    command::Signal value;
    value.set_name(signal_of(*words));
    value.set_value(words->has_value() || type != Overlay::TYPE_SLIDER ? words->value()
                                                                       : words->limits().low());
    signals = signals_after(signals.get(), value);
  }
  if (type != Overlay::TYPE_SCOPE && !change.remove()) return signals;
  auto plotted = std::make_shared<Signals>(signals ? *signals : Signals());
  plotted->plots = signalling::plots_for(world, plotted->plots, now);
  return plotted;
}

std::shared_ptr<const Signals> with_plots_until(const Snapshot& world, RunTime time) {
  const auto is_due = [&](const auto& plot) {
    return plot->next < signalling::steps_before(time, plot->stride);
  };
  if (!world.signals || std::ranges::none_of(world.signals->plots, is_due)) return world.signals;
  auto after = std::make_shared<Signals>(*world.signals);
  for (auto& shared : after->plots) {
    if (!is_due(shared)) continue;
    Plot plot = *shared;
    const int64_t end = signalling::steps_before(time, plot.stride);
    for (plot.next = std::max(plot.next, end - Plot::length); plot.next < end; ++plot.next) {
      const RunTime then = from_seconds(static_cast<double>(plot.next) * plot.stride);
      plot.values.push_back(
          static_cast<float>(signalling::reading(world, plot.signal, then, false).value_or(NAN)));
    }
    plot.values.erase(plot.values.begin(),
                      plot.values.end() - std::min<ptrdiff_t>(std::ssize(plot.values), Plot::length));
    shared = std::make_shared<const Plot>(std::move(plot));
  }
  return after;
}

const Signal* signal_named(const Snapshot& world, const std::string& name) {
  if (!world.signals) return nullptr;
  const auto found = std::ranges::lower_bound(world.signals->all, name, {}, &Signal::name);
  return found != world.signals->all.end() && (*found)->name == name ? found->get() : nullptr;
}

std::span<const std::shared_ptr<const Signal>> signals_starting(const Snapshot& world,
                                                                const std::string& start) {
  if (!world.signals) return {};
  const Named<Signal>& all = world.signals->all;
  const auto first = std::ranges::lower_bound(all, start, {}, &Signal::name);
  return {first,
          std::find_if(first, all.end(), [&](const auto& it) { return !it->name.starts_with(start); })};
}

std::optional<double> reading_of(const Snapshot& world, const std::string& name, RunTime time) {
  return signalling::reading(world, name, time, true);
}

Flight flight_of(const Entity& entity, const Snapshot& world) {
  const Planet& planet = world.ground->planet();
  const Geodetic place =
      to_geodetic(planet.body(), world.has_planet ? entity.pose.position : world.frame->pose.position);
  const glm::dquat ned_from_planet = glm::conjugate(planet_from_ned(place.where));
  return {place.where,
          world.has_planet ? place.height - planet.sea_level(place.where)
                           : glm::dot(world.frame->to_local(entity.pose).position, world.frame->up),
          attitude_of(ned_from_planet * entity.pose.parent_from_body), ned_from_planet * entity.velocity};
}

}  // namespace earthrise::world
