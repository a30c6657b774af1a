#include "scene/modelica/motion.h"

#include <algorithm>

namespace earthrise::scene::modelica {
namespace {

Fields sampled(const Part& part, const Result& result, size_t sample) {
  Fields fields;
  for (size_t n = 0; n < slot::count; ++n) fields.scalars.at(n) = part.scalars.at(n).at(result, sample);
  // T's rows are the object's axes in the world.
  fields.world_from_object = glm::normalize(glm::quat_cast(
      glm::dmat3(fields.three(slot::turn), fields.three(slot::turn + 3), fields.three(slot::turn + 6))));
  return fields;
}

/// The value by the blend's weights. What is at rest does not swing ahead of a jump, or after one.
template <class Value, class Read>
Value blended(const Blend& blend, const Read& read) {
  const size_t from = blend.before - blend.first;
  const Value start = read(from);
  const bool rests =
      (from > 0 && read(from - 1) == start) || (from + 2 < blend.count && read(from + 2) == start);
  if (rests && read(from + 1) == start) return start;
  Value sum = read(0) * blend.weights[0];
  for (size_t n = 1; n < blend.count; ++n) sum = sum + read(n) * blend.weights.at(n);
  return sum;
}

}  // namespace

Blend blend_at(std::span<const double> times, double time) {
  const size_t after = std::ranges::upper_bound(times, time) - times.begin();
  if (after == 0) return only(0);
  const size_t before = after - 1;
  if (after == times.size() || times[before] == time) return only(before);
  const double step = times[after] - times[before];
  // A much shorter step is an event, or would magnify the solver's noise.
  const auto is_fair = [&](size_t from) {
    return from + 1 < times.size() && times[from + 1] - times[from] > step / 5;
  };
  size_t first = before;
  size_t last = after;
  for (int round = 0; round < 2; ++round) {
    if (last - first < 3 && first > 0 && is_fair(first - 1)) --first;
    if (last - first < 3 && is_fair(last)) ++last;
  }
  Blend blend{before, (time - times[before]) / step, first, last - first + 1, {1, 1, 1, 1}};
  for (size_t n = first; n <= last; ++n) {
    for (size_t other = first; other <= last; ++other) {
      if (other != n) blend.weights.at(n - first) *= (time - times[other]) / (times[n] - times[other]);
    }
  }
  return blend;
}

Fields fields_at(const Part& part, const Result& result, const Blend& blend) {
  if (blend.count == 1) return sampled(part, result, blend.before);
  std::array<Fields, 4> samples;
  for (size_t n = 0; n < blend.count; ++n) {
    glm::dquat& turn = (samples.at(n) = sampled(part, result, blend.first + n)).world_from_object;
    if (n > 0 && glm::dot(turn, samples.at(n - 1).world_from_object) < 0) turn = -turn;
  }
  // What is not blended below changes in steps.
  Fields fields = samples.at(blend.before - blend.first);
  const Fields& next = samples.at(blend.before - blend.first + 1);
  fields.world_from_object =
      glm::normalize(blended<glm::dquat>(blend, [&](size_t n) { return samples.at(n).world_from_object; }));
  for (size_t at = slot::origin; at < slot::extra; ++at)
    fields.scalars.at(at) = blended<double>(blend, [&](size_t n) { return samples.at(n).scalars.at(at); });
  for (size_t at = slot::extra; at <= slot::gloss; ++at)
    fields.scalars.at(at) = std::lerp(fields.scalars.at(at), next.scalars.at(at), blend.share);
  return fields;
}

}  // namespace earthrise::scene::modelica
