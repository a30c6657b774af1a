#include "link/native/questions.h"

#include "command/lists.h"
#include "core/error.h"
#include "query/answers.h"
#include "query/lidar.h"
#include "world/signals.h"

namespace earthrise::link::native {
namespace {

using Row = std::span<const double>;
using Numbers = google::protobuf::RepeatedField<double>;

void answer_ray(Row row, const query::Scene& scene, const IdOf& id_of, Numbers& out) {
  constexpr double ground = -1;
  constexpr double scenery = -2;
  if (!(std::abs(row[7]) < 5e9)) throw InputError("a ray's mask is impossible. Keep it within 32 bits.");
  const query::Contact contact =
      query::contact_along(scene, *scene.world().frame,
                           {.from = {row[0], row[1], row[2]},
                            .to = {row[3], row[4], row[5]},
                            .radius = row[6],
                            .mask = static_cast<uint32_t>(static_cast<int64_t>(row[7]))});
  glm::dvec3 head(0, 0, contact.distance);
  if (contact.is_hit) head = {1, ground, contact.distance};
  if (contact.entity) {
    const std::optional<uint32_t> id = id_of(scene.world().entities[*contact.entity]);
    head.y = id ? *id : scenery;
  }
  for (const glm::dvec3& three : {head, contact.point, contact.normal, contact.velocity})
    out.Add(&three.x, &three.x + 3);
}

}  // namespace

void answer(const wire::Request& request, const query::Scene& scene, const IdOf& id_of, wire::Reply& reply) {
  constexpr size_t most_rows = 1 << 16;
  const wire::Ask ask = request.ask();
  if (ask == wire::ASK_SIGNAL)
    return reply.add_numbers(reading_of(scene.world(), request.name(), scene.now()).value_or(NAN));
  if (ask == wire::ASK_SCAN) {
    const std::vector<double> echoes = numbers_of(query::scan_with(scene, request.name()));
    return reply.mutable_numbers()->Add(echoes.begin(), echoes.end());
  }
  const size_t width = ask == wire::ASK_CAST ? 8 : (ask == wire::ASK_HEIGHTS ? 2 : 6);
  const Row numbers = command::span_of(request.numbers());
  if (numbers.size() % width != 0 || numbers.size() / width > most_rows)
    throw InputError("a question has {} numbers. Give {} for each row, and at most {} rows.", numbers.size(),
                     width, most_rows);
  Numbers answers;
  for (size_t first = 0; first < numbers.size(); first += width) {
    const Row row = numbers.subspan(first, width);
    if (ask == wire::ASK_CAST) answer_ray(row, scene, id_of, answers);
    if (ask == wire::ASK_HEIGHTS) answers.Add(query::height_at(scene, {row[0], row[1]}));
    if (ask == wire::ASK_SIGHTS) answers.Add(query::range_along(scene, row.first<6>()));
  }
  *reply.mutable_numbers() = std::move(answers);
}

}  // namespace earthrise::link::native
