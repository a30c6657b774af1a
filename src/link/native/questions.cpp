#include "link/native/questions.h"

#include "command/lists.h"
#include "command/poses.h"
#include "core/error.h"
#include "query/answers.h"
#include "world/local_frame.h"

namespace earthrise::link::native {
namespace {

using Row = std::span<const double>;
using Numbers = google::protobuf::RepeatedField<double>;

void answer_ray(Row row, const query::Scene& scene, const IdOf& id_of, Numbers& out) {
  constexpr double ground = -1;
  constexpr double scenery = -2;
  const world::LocalFrame& frame = *scene.world().frame;
  const glm::dvec3 from(row[0], row[1], row[2]);
  const glm::dvec3 to(row[3], row[4], row[5]);
  if (!(glm::length(from) + glm::length(to) < 4e9 && row[6] >= 0 && row[6] <= query::largest_radius &&
        std::abs(row[7]) < 5e9))
    throw InputError("a ray is impossible. Keep its ends finite and within 1e9, and its radius from 0 to {}.",
                     query::largest_radius);
  const auto mask = static_cast<uint32_t>(static_cast<int64_t>(row[7]));
  const std::optional<query::Hit> hit = scene.first_hit({.from = frame.pose.to_parent(from),
                                                         .to = frame.pose.to_parent(to),
                                                         .radius = row[6],
                                                         .mask = mask != 0 ? mask : ~0U});
  std::array<glm::dvec3, 4> answer{glm::dvec3(0, 0, glm::distance(from, to))};
  if (hit) {
    answer = {glm::dvec3(1, ground, hit->range), frame.direction_of(hit->point - frame.pose.position),
              frame.direction_of(hit->normal)};
  }
  if (hit && hit->entity) {
    const std::optional<uint32_t> id = id_of(scene.world().entities[*hit->entity]);
    answer[0].y = id ? *id : scenery;
    answer[3] = frame.direction_of(query::velocity_of(*hit, scene.world()));
  }
  for (const glm::dvec3& three : answer) out.Add(&three.x, &three.x + 3);
}

LatLon place_in(Row row, double height = 0) {
  if (command::is_valid({0, 0, row[0], row[1], height})) return {row[0], row[1]};
  throw InputError(
      "{},{} is no place, or its height is impossible. Latitude comes first, and is within -90..90.", row[0],
      row[1]);
}

double height_at(Row row, const query::Scene& scene) {
  const LatLon where = place_in(row);
  return scene.footing_at(where).height - scene.world().ground->planet().sea_level(where);
}

double range_along(Row row, const query::Scene& scene) {
  const auto end = [&](Row three) { return query::end_of_sight(scene, place_in(three, three[2]), three[2]); };
  const std::optional<query::Hit> hit = scene.first_hit({end(row), end(row.subspan(3))});
  return hit ? hit->range : NAN;
}

}  // namespace

void answer(const wire::Request& request, const query::Scene& scene, const IdOf& id_of, wire::Reply& reply) {
  constexpr size_t most_rows = 1 << 16;
  const wire::Ask ask = request.ask();
  const size_t width = ask == wire::ASK_CAST ? 8 : (ask == wire::ASK_HEIGHTS ? 2 : 6);
  const Row numbers = command::span_of(request.numbers());
  if (numbers.size() % width != 0 || numbers.size() / width > most_rows)
    throw InputError("a question has {} numbers. Give {} for each row, and at most {} rows.", numbers.size(),
                     width, most_rows);
  if (ask != wire::ASK_CAST && !scene.world().has_planet)
    throw InputError(
        "there is no planet to ask about. Begin with a terrain, or cast rays in the local frame.");
  Numbers answers;
  for (size_t first = 0; first < numbers.size(); first += width) {
    const Row row = numbers.subspan(first, width);
    if (ask == wire::ASK_CAST) answer_ray(row, scene, id_of, answers);
    if (ask == wire::ASK_HEIGHTS) answers.Add(height_at(row, scene));
    if (ask == wire::ASK_SIGHTS) answers.Add(range_along(row, scene));
  }
  *reply.mutable_numbers() = std::move(answers);
}

}  // namespace earthrise::link::native
