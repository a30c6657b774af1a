#include "analysis/target.h"

#include "core/error.h"
#include "core/text.h"
#include "sky/daylight.h"

namespace earthrise::analysis {
namespace {
namespace targeting {

const Body& companion_of(const Body& body) { return body.kind == BodyKind::earth ? moon : earth; }

}  // namespace targeting
}  // namespace

size_t Period::count() const {
  constexpr double most = 2e6;
  if (to < from) throw InputError("--to is before --from.");
  const double steps = std::ceil((to.seconds - from.seconds) / step - 1e-9);
  if (steps > most)
    throw InputError("that is {:.0f} steps, and {:.0f} is the most. Take longer steps.", steps, most);
  return static_cast<size_t>(std::max(steps, 1.0));
}

Target::Target(const Study& study, const std::string& name)
    : study_(study), kind_(Kind::spacecraft), title_(name) {
  const std::string_view companion = targeting::companion_of(study.body()).name;
  const sky::Ephemeris& ephemeris = *study.scene().world().ephemeris;
  if (to_lower(name) == "sun") {
    kind_ = Kind::sun, title_ = "the Sun";
  } else if (to_lower(name) == to_lower(companion)) {
    kind_ = Kind::companion, title_ = fmt::format("the {}", companion);
  } else if (to_lower(name) == to_lower(study.body().name)) {
    throw InputError("the sources are on the {}. Aim at sun, {}, or a spacecraft.", study.body().name,
                     to_lower(companion));
  } else {
    try {
      std::ignore = ephemeris.coverage_of(name, study.body().kind);
    } catch (const InputError& error) {
      throw InputError("{} is not sun or {}, and no spacecraft: {}", quote(name), to_lower(companion),
                       error.what());
    }
  }
}

Sight Target::at(Utc utc) const {
  const sky::Ephemeris& ephemeris = *study_.scene().world().ephemeris;
  const sky::Heavens heavens = ephemeris.at(study_.body().kind, utc);
  if (kind_ != Kind::spacecraft)
    return {kind_ == Kind::sun ? heavens.sun : heavens.companion.position, heavens};
  const auto flight = ephemeris.flight_of(title_, study_.body().kind, utc);
  if (!flight) throw InputError("{}", flight.error());
  return {flight->pose.position, heavens};
}

std::vector<Sight> Target::over(const Period& period) const {
  std::vector<Sight> sights(period.count());
  study_.crew().share(sights.size(), [&](size_t n) { sights[n] = at(period.at(n)); });
  return sights;
}

double Target::radius_from(const Sight& sight, const glm::dvec3& eye) const {
  if (kind_ == Kind::spacecraft) return 1e-6;
  const double radius =
      kind_ == Kind::sun ? sky::solar_radius : targeting::companion_of(study_.body()).equatorial_radius;
  return std::asin(radius / glm::distance(sight.position, eye));
}

double Target::unhidden_from(const Sight& sight, const glm::dvec3& eye) const {
  if (kind_ == Kind::sun) return sky::uneclipsed_share(study_.body().kind, sight.heavens, eye);
  const bool is_hidden =
      kind_ == Kind::spacecraft && meets_ball(eye, sight.position, sight.heavens.companion.position,
                                              targeting::companion_of(study_.body()).equatorial_radius);
  return is_hidden ? 0 : 1;
}

double Target::flux_at(const Sight& sight, const glm::dvec3& eye) const {
  constexpr double solar_constant = 1361;
  if (kind_ != Kind::sun) return 0;
  const double distance = glm::distance(sight.position, eye);
  const double above_air = solar_constant * std::pow(sky::astronomical_unit / distance, 2);
  if (study_.body().kind != BodyKind::earth) return above_air;
  // Meinel's law, with Kasten and Young's air mass, thinned with height.
  const Geodetic place = to_geodetic(earth, eye);
  const double sine = std::clamp(glm::dot(up_at(place.where), sight.position - eye) / distance, 0.0, 1.0);
  const double mass = std::exp(-place.height / 8435) /
                      (sine + 0.50572 * std::pow(6.07995 + glm::degrees(std::asin(sine)), -1.6364));
  return above_air * std::pow(0.7, std::pow(mass, 0.678));
}

bool meets_ball(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& centre, double radius) {
  const glm::dvec3 way = to - from;
  return glm::distance(from + way * std::clamp(glm::dot(centre - from, way) / glm::dot(way, way), 0.0, 1.0),
                       centre) < radius;
}

}  // namespace earthrise::analysis
