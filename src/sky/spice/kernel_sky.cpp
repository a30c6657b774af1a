#include "sky/spice/kernel_sky.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::sky {
namespace {

constexpr int naif_barycentre = 0;
constexpr int naif_sun = 10;

constexpr int naif_number(BodyKind body) { return body == BodyKind::earth ? 399 : 301; }
constexpr const char* frame_of(BodyKind body) { return body == BodyKind::earth ? "ITRF93" : "MOON_ME"; }

/// Those of frames, of the Sun, the Earth and the Moon, and of their barycentres.
std::vector<Segment> planetary_segments(const KernelSet& kernels) {
  std::vector<Segment> segments = kernels.segments();
  std::erase_if(segments, [](const Segment& segment) {
    return segment.is_path && (segment.subject < 0 || segment.subject > naif_number(BodyKind::earth));
  });
  return segments;
}

template <class Value>
KernelAnswer<void> without_value(const KernelAnswer<Value>& answer) {
  return answer.map([](const Value&) {});
}

std::string bodies_in(const KernelSet& kernels) {
  constexpr size_t most = 20;
  std::set<int> numbers;
  for (const Segment& segment : kernels.segments()) {
    if (segment.is_path) numbers.insert(segment.subject);
  }
  std::vector<std::string> words;
  for (const int number : numbers) {
    if (words.size() < most) words.push_back(std::to_string(number));
  }
  if (numbers.size() > most) words.emplace_back("more");
  return words.empty() ? "none" : join(words, "and");
}

std::string explain(const KernelFault& fault, std::string_view subject, Utc utc, std::string_view coverage) {
  if (fault.damaged) {
    return fmt::format("the kernels cover {} from {}, but are damaged at {}. Download them again. {}",
                       subject, coverage, to_string(utc), fault.reason);
  }
  return fmt::format(
      "the kernels cover {} from {}, and not at {}. Choose a time within that, or add kernels.", subject,
      coverage, to_string(utc));
}

/// Level axes at `position`, facing along `velocity`, or north if that is straight up or down.
glm::dquat flight_axes(const glm::dvec3& position, const glm::dvec3& velocity) {
  const glm::dquat level = planet_from_ned(lat_lon_of(glm::normalize(position)));
  const glm::dvec3 way = glm::conjugate(level) * velocity;
  return level * ned_from_body({glm::degrees(std::atan2(way.y, way.x))});
}

}  // namespace

KernelSky::KernelSky(const std::vector<Kernel>& kernels)
    : kernels_(load_kernels(kernels)),
      named_at_(kernels.front().named_at.empty() ? "" : kernels.front().named_at + ": ") {
  const std::vector<Segment> segments = planetary_segments(*kernels_);
  const auto has = [&](std::string_view subject, const auto& ask) {
    const Coverage coverage = find_coverage(segments, [&](double time) { return without_value(ask(time)); });
    if (coverage.damage.empty()) return !coverage.spans.empty();
    throw InputError("{}the kernels are damaged where they give {}. Download them again. {}", named_at_,
                     subject, coverage.damage);
  };
  const auto has_frame = [&](BodyKind body) {
    return has(frame_of(body), [&](double time) { return kernels_->orientation(frame_of(body), time); });
  };
  has_places_ =
      has("the Sun, the Earth and the Moon", [&](double time) { return places(BodyKind::earth, time); });
  has_earth_frame_ = has_frame(BodyKind::earth);
  has_moon_frame_ = has_frame(BodyKind::moon);
  coverage_ = describe(
      find_coverage(segments, [&](double time) { return without_value(heavens(BodyKind::earth, time, {})); }),
      *kernels_);
}

tl::expected<Heavens, std::string> KernelSky::at(BodyKind body, Utc utc) const {
  return heavens(body, kernels_->ephemeris_time(utc), utc).map_error([&](const KernelFault& fault) {
    return explain(fault, "the sky", utc, coverage_);
  });
}

void KernelSky::warn_of_gaps(BodyKind body, Log& log) const {
  if (!has_places_) {
    log.warn(
        named_at_ +
        "the kernels lack the Sun, the Earth or the Moon, so ERFA places them. Add one such as de440s.bsp.");
  }
  if (body == BodyKind::moon && !has_moon_frame_) {
    log.warn(
        named_at_ +
        "the kernels lack the MOON_ME frame, so the Moon is turned only to within 0.005 degrees. Add both "
        "moon_pa_de421_1900-2050.bpc and moon_080317.tf, or a newer pair.");
  }
}

tl::expected<std::string, std::string> KernelSky::coverage_of(const std::string& spacecraft,
                                                              BodyKind body) const {
  const std::scoped_lock lock(mutex_);
  const std::pair key(spacecraft, body);
  if (const auto known = path_coverages_.find(key); known != path_coverages_.end()) return known->second;
  return path_coverages_[key] = find_path_coverage(spacecraft, body);
}

tl::expected<Flight, std::string> KernelSky::flight_of(const std::string& spacecraft, BodyKind body,
                                                       Utc utc) const {
  const auto coverage = coverage_of(spacecraft, body);
  if (!coverage) return tl::unexpected(coverage.error());
  return flight(kernels_->body_number(spacecraft).value_or(0), body, kernels_->ephemeris_time(utc), utc)
      .map_error([&](const KernelFault& fault) { return explain(fault, quote(spacecraft), utc, *coverage); });
}

tl::expected<std::string, std::string> KernelSky::find_path_coverage(const std::string& spacecraft,
                                                                     BodyKind body) const {
  const auto refusal = [&](const std::string& reason) {
    return tl::unexpected(fmt::format("spice={}: {}", quote(spacecraft), reason));
  };
  const std::optional<int> number = kernels_->body_number(spacecraft);
  const auto is_its = [&](const Segment& segment) { return segment.is_path && segment.subject == number; };
  if (std::ranges::none_of(kernels_->segments(), is_its)) {
    return refusal(fmt::format("the kernels have no such body. They have {}.", bodies_in(*kernels_)));
  }
  if (number == naif_number(body)) return refusal("this is the scene's own planet. Name a spacecraft.");
  const Coverage coverage = find_coverage(
      kernels_->segments(), [&](double time) { return without_value(flight(*number, body, time, {})); });
  if (!coverage.damage.empty())
    return refusal("the kernels are damaged where they give it. Download them again. " + coverage.damage);
  if (coverage.spans.empty()) {
    return refusal(
        "at no time do the kernels link it to the scene's planet. Add a kernel of the planets, such as "
        "de440s.bsp, that covers its flight.");
  }
  return describe(coverage, *kernels_);
}

KernelAnswer<Places> KernelSky::places(BodyKind body, double time) const {
  const auto sun = kernels_->motion(naif_sun, naif_barycentre, time);
  const auto own = kernels_->motion(naif_number(body), naif_barycentre, time);
  const auto other = kernels_->motion(naif_number(companion_of(body)), naif_barycentre, time);
  for (const auto* each : {&sun, &own, &other}) {
    if (!*each) return tl::unexpected(each->error());
  }
  const Places seen{apparent_place(*sun, *own), apparent_place(*other, *own)};
  constexpr double mean_lunar_distance = 3.844e8;
  if (std::abs(glm::length(seen.sun) / astronomical_unit - 1) < 0.1 &&
      std::abs(glm::length(seen.companion) / mean_lunar_distance - 1) < 0.1) {
    return seen;
  }
  return tl::unexpected(KernelFault{true, "The Sun or the Moon is far from its orbit."});
}

KernelAnswer<glm::dmat3> KernelSky::orientation(BodyKind body, double time, Utc utc) const {
  if (body == BodyKind::earth ? has_earth_frame_ : has_moon_frame_)
    return kernels_->orientation(frame_of(body), time);
  return series_orientation(body, utc);
}

KernelAnswer<Heavens> KernelSky::heavens(BodyKind body, double time, Utc utc) const {
  const auto seen = has_places_ ? places(body, time) : series_places(body, utc);
  if (!seen) return tl::unexpected(seen.error());
  const auto own = orientation(body, time, utc);
  if (!own) return tl::unexpected(own.error());
  return orientation(companion_of(body), time, utc).map([&](const glm::dmat3& other) {
    return make_heavens(*seen, *own, other);
  });
}

KernelAnswer<Flight> KernelSky::flight(int spacecraft, BodyKind body, double time, Utc utc) const {
  const auto motion = kernels_->motion(spacecraft, naif_number(body), time);
  if (!motion) return tl::unexpected(motion.error());
  if (glm::length(motion->position) < 1)
    return tl::unexpected(KernelFault{true, "It is at the planet's centre."});
  const glm::dvec3 radians_a_second(0, 0, body == BodyKind::earth ? 7.292115e-5 : 2.6617e-6);
  return orientation(body, time, utc).map([&](const glm::dmat3& planet_from_celestial) {
    const glm::dvec3 position = planet_from_celestial * motion->position;
    const glm::dvec3 velocity = planet_from_celestial * motion->velocity;
    return Flight{{position, flight_axes(position, velocity)},
                  velocity - glm::cross(radians_a_second, position)};
  });
}

}  // namespace earthrise::sky
