#include "runtime/report.h"

#include <nlohmann/json.hpp>

#include "world/local_frame.h"

namespace earthrise::runtime {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

Json json_of(const Timings& timings) {
  const auto known = [&](double value) {
    return timings.count() > 0 ? Json(std::round(value * 1000) / 1000) : Json();
  };
  return {{"median", known(timings.quantile(0.5))},
          {"p99", known(timings.quantile(0.99))},
          {"max", known(timings.max())}};
}

Json json_of(const Planet& planet, const Pose& pose) {
  const Geodetic place = to_geodetic(planet.body(), pose.position);
  const Attitude attitude = attitude_of(planet.body(), pose);
  return {{"lat", place.where.lat},
          {"lon", place.where.lon},
          {"height", place.height - planet.sea_level(place.where)},
          {"heading", attitude.heading},
          {"pitch", attitude.pitch},
          {"roll", attitude.roll}};
}

Json json_of(const world::Snapshot& snapshot, const Pose& pose) {
  Json json = json_of(snapshot.ground->planet(), pose);
  if (!snapshot.has_planet) json["lat"] = json["lon"] = json["height"] = Json();
  if (!snapshot.frame) return json;
  const auto [at, turn] = snapshot.frame->to_local(pose);
  json["at"] = {at.x, at.y, at.z};
  json["turn"] = {turn.w, turn.x, turn.y, turn.z};
  return json;
}

Json entities_of(const world::Snapshot& snapshot) {
  Json entities = Json::array();
  for (const world::Entity& entity : snapshot.entities) {
    if (entity.is_removed) continue;
    Json& each =
        entities.emplace_back(Json{{"name", entity.name}, {"index", entity.index}, {"label", entity.label}});
    const Json pose = json_of(snapshot, entity.pose);
    for (const auto& item : pose.items()) each[item.key()] = entity.placed ? item.value() : Json();
  }
  return entities;
}

}  // namespace

std::string to_json(const Report& report) {
  const link::Counters& count = report.datagrams;
  const bool drawn = report.snapshot != nullptr;
  const Json json{{"version", 1},
                  {"device", report.device},
                  {"quality", report.quality},
                  {"frames", report.frame_ms.count()},
                  {"first_frame_s", json_of(report.first_frame_s)},
                  {"settled_s", json_of(report.settled_s)},
                  {"frame_ms", json_of(report.frame_ms)},
                  {"cpu_ms", json_of(report.cpu_ms)},
                  {"latency_ms", json_of(report.latency_ms)},
                  {"datagrams",
                   {{"received", count.received},
                    {"rejected", count.rejected},
                    {"malformed", count.malformed},
                    {"unlisted_type", count.unlisted_type},
                    {"invalid_pose", count.invalid_pose},
                    {"unknown_index", count.unknown_index},
                    {"refused", count.refused},
                    {"stale", count.stale},
                    {"unanswered", count.unanswered}}},
                  {"tiles", report.last_frame.tiles},
                  {"triangles", report.last_frame.triangles},
                  {"tile_memory_mb", report.last_frame.tile_bytes >> 20},
                  {"time_s", drawn ? Json(to_seconds(report.time)) : Json()},
                  {"utc", drawn ? Json(to_string(report.utc)) : Json()},
                  {"terrain", drawn && !report.snapshot->terrains.empty()
                                  ? Json(report.snapshot->terrains[report.snapshot->terrain].name)
                                  : Json()},
                  {"camera", drawn ? json_of(*report.snapshot, report.eye) : Json()},
                  {"entities", drawn ? entities_of(*report.snapshot) : Json::array()}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace earthrise::runtime
