#include "link/vsap/heights.h"

#include "link/vsap/fields.h"
#include "query/rays.h"

namespace earthrise::link::vsap {

void HeightRequests::add(const command::TypeSize& type, const Kept& request, Desk& desk) {
  constexpr size_t object_header = 24;
  constexpr size_t largest_reply = 65'000;
  reply_bytes_ += object_header + type.reply().size();
  if (reply_bytes_ > largest_reply)
    return desk.fault(link::Fault::refused,
                      "asks for more heights than one reply can hold. Ask in several datagrams.", "heights");
  command::HostPose place;
  for (const command::Field& field : type.field())
    (field.holds() == command::MEANING_LAT ? place.lat : place.lon) =
        read_field(field, request.bytes).value_or(NAN);
  requests_.push_back({&type.reply(), request.index, request.time});
  if (command::is_valid(place)) requests_.back().where = {place.lat, place.lon};
}

void HeightRequests::ask(Desk& desk) && {
  if (requests_.empty()) return;
  desk.outbox.questions.emplace_back([asked = std::move(*this)](const query::Scene& scene) {
    std::vector<std::vector<std::byte>> data;
    std::vector<Kept> objects;
    data.reserve(asked.requests_.size());
    objects.reserve(asked.requests_.size());
    for (const Request& request : asked.requests_) {
      data.push_back(asked.answer(request, scene));
      objects.push_back({false, request.reply->type(), request.index, request.time, data.back()});
    }
    return Sending{asked.sender_, encode_reply(asked.version_, objects)};
  });
}

std::vector<std::byte> HeightRequests::answer(const Request& request, const query::Scene& scene) const {
  std::vector<std::byte> data(request.reply->size());
  if (!request.where) return data;
  const LatLon& where = *request.where;
  const query::Footing footing = scene.footing_at(where);
  const double zero =
      connect_->datum() == command::DATUM_ELLIPSOID ? 0 : scene.world().ground->planet().sea_level(where);
  const glm::dvec3 normal =
      footing.water_height ? glm::dvec3(0, 0, -1) : glm::conjugate(planet_from_ned(where)) * footing.normal;
  // In the order of command::Meaning.
  const std::array<double, 8> values{0,
                                     where.lat,
                                     where.lon,
                                     footing.water_height.value_or(footing.height) - zero,
                                     footing.has_data ? 1.0 : 0.0,
                                     normal.x,
                                     normal.y,
                                     normal.z};
  for (const command::Field& field : request.reply->field())
    write_field(field, values.at(field.holds()), data);
  return data;
}

}  // namespace earthrise::link::vsap
