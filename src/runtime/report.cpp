#include "runtime/report.h"

#include <nlohmann/json.hpp>

#include "optics/lens.h"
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

/// From a frame's points to OpenCV's axes: x right, y down and z ahead. `eye` is in that frame.
Json extrinsics_of(const Pose& eye) {
  const glm::dquat body_from_camera = glm::quat_cast(glm::dmat3(0, 1, 0, 0, 0, 1, 1, 0, 0));
  glm::dquat turn = glm::normalize(glm::conjugate(eye.parent_from_body * body_from_camera));
  if (turn.w < 0) turn = -turn;
  const glm::dvec3 axis(turn.x, turn.y, turn.z);
  const double sine = glm::length(axis);
  const auto list_of = [](const glm::dvec3& it) { return Json{it.x, it.y, it.z}; };
  return {{"rvec", list_of(sine > 0 ? axis * (2 * std::atan2(sine, turn.w) / sine) : axis)},
          {"tvec", list_of(turn * -eye.position)},
          {"position", list_of(eye.position)}};
}

Json json_of(const world::Snapshot& snapshot, const ShownView& shown) {
  const optics::Lens lens = optics::lens_of(shown.view);
  const auto tidy = [](glm::dvec2 pixels) { return glm::round(pixels * 1e8) / 1e8; };
  const glm::dvec2 focal = tidy(lens.focal);
  const glm::dvec2 centre = tidy(lens.centre + glm::dvec2(shown.corner));
  const Pose& eye = shown.view.eye;
  Json json{{"name", shown.name},
            {"viewport", {shown.corner.x, shown.corner.y, lens.size.x, lens.size.y}},
            {"camera_matrix", {{focal.x, 0.0, centre.x}, {0.0, focal.y, centre.y}, {0.0, 0.0, 1.0}}},
            {"dist_coeffs", lens.distortion.terms},
            {"planet", snapshot.has_planet ? extrinsics_of(eye) : Json()},
            {"local", Json()}};
  if (const world::LocalFrame* frame = snapshot.frame.get()) {
    json["local"] = extrinsics_of(
        {frame->to_local(eye).position, glm::conjugate(frame->pose.parent_from_body) * eye.parent_from_body});
  }
  json.update(json_of(snapshot, eye));
  return json;
}

Json cameras_of(const Report& report) {
  Json cameras = Json::array();
  for (const ShownView& shown : report.views) cameras.push_back(json_of(*report.snapshot, shown));
  return cameras;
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

Json cluster_of(const Report& report) {
  if (!report.cluster) return {};
  Json nodes = Json::array();
  for (const cluster::NodeStatus& node : report.cluster->nodes) {
    nodes.push_back({{"name", node.name},
                     {"channels", node.channels},
                     {"state", word_for(node.state)},
                     {"frame_ms", std::round(node.frame_ms * 1000) / 1000},
                     {"frames", node.frames},
                     {"missed", node.missed},
                     {"snapshots", node.snapshots},
                     {"differences", node.differences}});
  }
  return {{"barrier_ms", json_of(report.barrier_ms)},
          {"bytes_sent", report.cluster->bytes_sent},
          {"nodes", nodes}};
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
                  {"resolution", report.resolution},
                  {"tiles", report.last_frame.tiles},
                  {"triangles", report.last_frame.triangles},
                  {"tile_memory_mb", report.last_frame.tile_bytes >> 20},
                  {"time_s", drawn ? Json(to_seconds(report.time)) : Json()},
                  {"utc", drawn ? Json(to_string(report.utc)) : Json()},
                  {"terrain", drawn && !report.snapshot->terrains.empty()
                                  ? Json(report.snapshot->terrains[report.snapshot->terrain].name)
                                  : Json()},
                  {"camera", drawn ? json_of(*report.snapshot, report.eye) : Json()},
                  {"cameras", cameras_of(report)},
                  {"cluster", cluster_of(report)},
                  {"entities", drawn ? entities_of(*report.snapshot) : Json::array()}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void PoseLog::add(const Report& report) {
  const Json frame{{"frame", count_},
                   {"time_s", to_seconds(report.time)},
                   {"utc", to_string(report.utc)},
                   {"utc_s", report.utc.seconds},
                   {"cameras", cameras_of(report)}};
  frames_ += count_++ > 0 ? ",\n" : "\n";
  frames_ += frame.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string PoseLog::to_json() const { return R"({"version":1,"frames":[)" + frames_ + "\n]}\n"; }

}  // namespace earthrise::runtime
