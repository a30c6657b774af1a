#include "features/particles.h"

#include <algorithm>

#include "command/lists.h"
#include "command/schema.pb.h"
#include "terrain/moonscape/dice.h"

namespace earthrise::features {
namespace {
namespace scattering {

glm::dvec3 vector_of(const command::Vector& it) { return {it.x(), it.y(), it.z()}; }

/// At a share of the way through a list, whose entries are `width` numbers apart.
double over_life(std::span<const double> list, double share, size_t width = 1) {
  if (list.empty()) return 0;
  const size_t last = (list.size() - 1) / width;
  const double place = share * static_cast<double>(last);
  const auto before = static_cast<size_t>(place);
  return glm::mix(list[before * width], list[std::min(before + 1, last) * width], glm::fract(place));
}

/// From birth to that share, by Simpson's rule.
double mean_over_life(std::span<const double> list, double share) {
  return (over_life(list, 0) + 4 * over_life(list, share / 2) + over_life(list, share)) / 6;
}

glm::dvec3 in_cube(terrain::Dice& dice) {
  glm::dvec3 point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = dice.swing();
  return point;
}

/// With linear drag, a velocity carries it this many seconds' worth.
double coasted(double drag, double age) { return drag * age > 1e-6 ? -std::expm1(-drag * age) / drag : age; }

Particle particle_of(const command::Emitter& words, std::span<const Mark> way, const Medium& medium,
                     double birth, terrain::Dice dice) {
  constexpr double instant = 0.02;
  const Mark& now = way.back();
  const double age = now.time - birth;
  const Mark born = mark_at(way, birth);

  glm::dvec3 start = vector_of(words.offset());
  if (words.has_to()) start = glm::mix(start, vector_of(words.to()), dice.share());
  start += vector_of(words.extent()) * in_cube(dice) / 2.0;
  // The sum of three even numbers is near enough to Gauss's.
  glm::dvec3 stray(0);
  for (int n = 0; n < 3; ++n) stray += in_cube(dice);
  const glm::dvec3 carried = (born.pose.position - mark_at(way, birth - instant).pose.position) / instant;
  const glm::dvec3 velocity =
      born.pose.parent_from_body * (vector_of(words.velocity()) + words.spread() * stray) +
      words.inherit() * carried;

  const double drag = medium.has_air ? words.drag() : 0;
  const double coasting = coasted(drag, age);
  const double fallen = drag * age > 1e-3 ? (age - coasting) / drag : age * age / 2;
  glm::dvec3 position = born.pose.to_parent(start) + velocity * coasting +
                        medium.gravity * ((medium.has_air ? words.gravity() : 1) * fallen);
  const double share = std::clamp(age / words.lifetime(), 0.0, 1.0);
  const double size = over_life(command::span_of(words.size()), share);
  if (age > 0) {
    // Eddies part them as they grow.
    const glm::dvec3 blown = medium.level * (now.air - born.air) + in_cube(dice) * (0.3 * size);
    position += blown * (words.wind() * (1 - coasting / age));
  }

  const std::span<const double> colours = command::span_of(words.colours());
  Particle particle{.position = position,
                    .size = static_cast<float>(size * (1 + 0.25 * dice.swing())),
                    .opacity = static_cast<float>(over_life(command::span_of(words.opacity()), share)),
                    .glow = static_cast<float>(over_life(command::span_of(words.glow()), share))};
  particle.angle = static_cast<float>(
      glm::radians(age * mean_over_life(command::span_of(words.spin()), share) * dice.swing()));
  for (int part = 0; part < 3; ++part)
    particle.paint[part] = static_cast<float>(over_life(colours.subspan(part), share, 3));
  particle.seed = static_cast<uint32_t>(dice.bits());
  return particle;
}

}  // namespace scattering
}  // namespace

Mark mark_at(std::span<const Mark> way, double time) {
  // Metres a second. Anything faster was put there, and did not travel.
  constexpr double leap = 12'000;
  if (way.size() == 1) return way.front();
  const auto after =
      std::clamp(std::ranges::upper_bound(way, time, {}, &Mark::time), way.begin() + 1, way.end() - 1);
  const Mark& from = after[-1];
  const double seconds = after->time - from.time;
  if (!(glm::distance(from.pose.position, after->pose.position) < leap * seconds))
    return time < after->time ? from : *after;
  const double share = (time - from.time) / seconds;
  Pose pose = between(from.pose, after->pose, std::max(share, 0.0));
  pose.position = glm::mix(from.pose.position, after->pose.position, share);
  return {time, pose, glm::mix(from.air, after->air, share)};
}

void add_particles(std::vector<Particle>& particles, const Emitter& emitter, std::span<const Mark> way,
                   const Medium& medium, uint32_t seed) {
  const double now = way.back().time;
  for (size_t n = 0; n < emitter.spells.size(); ++n) {
    const auto& [since, born, words] = emitter.spells[n];
    const double until = n + 1 < emitter.spells.size() ? std::min(emitter.spells[n + 1].since, now) : now;
    const auto count_at = [&, since = since, born = born, rate = words->rate()](double time) {
      return static_cast<int64_t>(std::ceil(born + (time - since) * rate));
    };
    for (int64_t number = count_at(std::max(since, now - words->lifetime())); number < count_at(until);
         ++number) {
      const double birth = since + (static_cast<double>(number) - born) / words->rate();
      particles.emplace_back(scattering::particle_of(
          *words, way, medium, birth, terrain::Dice(terrain::Dice(uint64_t{seed} << 40 ^ number).bits())));
    }
  }
}

}  // namespace earthrise::features
