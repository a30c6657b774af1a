#include "world/local_frame.h"

#include "command/poses.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"
#include "terrain/landmark.h"
#include "terrain/raster/raster.h"
#include "world/datum.h"
#include "world/things.h"

namespace earthrise::world {
namespace {

glm::dvec3 up_named(const std::string& text) {
  std::string name = to_lower(text);
  const double sign = name.starts_with('-') ? -1 : 1;
  if (name.starts_with('-') || name.starts_with('+')) name.erase(0, 1);
  if (name != "y" && name != "z") throw InputError("up={} cannot be. Write z, y, -z or -y.", quote(text));
  return name == "y" ? glm::dvec3(0, sign, 0) : glm::dvec3(0, 0, sign);
}

Geodetic origin_of(const command::LocalFrame& words, const terrain::Ground& ground) {
  LatLon where{words.pos().lat(), words.pos().lon()};
  if (const terrain::Raster* raster = words.has_pos() ? nullptr : terrain::finest_raster(ground))
    where = raster->place.lat_lon_at(glm::dvec2(raster->place.size() - 1) / 2.0);
  const Datum datum = words.has_pos() || words.has_datum() ? to_datum(words.datum()) : Datum::ground;
  return {where, ground.ellipsoid_height(where, words.pos().height(), datum)};
}

}  // namespace

Pose LocalFrame::eye_at(const glm::dvec3& point, const Attitude& attitude, const Body& body) const {
  return {pose.to_parent(point),
          planet_from_ned(to_geodetic(body, pose.position).where) * ned_from_body(attitude)};
}

std::shared_ptr<const LocalFrame> frame_after(const LocalFrame* before, const command::LocalFrame& change,
                                              const terrain::Ground& ground, bool has_planet) {
  command::LocalFrame words = before != nullptr ? *before->words : command::LocalFrame();
  words.MergeFrom(change);
  // A merge passes over a tuple's zeros.
  if (change.has_pos()) *words.mutable_pos() = change.pos();
  if (change.has_background()) *words.mutable_background() = change.background();
  if (!command::is_valid(
          {0, 0, words.pos().lat(), words.pos().lon(), words.pos().height(), words.heading(), 0, 0}))
    throw InputError("the frame is given an impossible place. Check its numbers.");
  if (!has_planet && (words.has_pos() || words.has_datum()))
    throw InputError("there is no planet, so the frame has no pos on one. Name a terrain, or its body.");

  LocalFrame frame{.floor = words.floor()};
  if (words.has_up()) frame.up = up_named(words.up());
  const glm::dvec3 forward(1, 0, 0);
  frame.own_from_body = glm::quat_cast(glm::dmat3(forward, glm::cross(forward, frame.up), -frame.up));
  const Pose upright = make_pose(ground.planet().body(), has_planet ? origin_of(words, ground) : Geodetic(),
                                 {words.has_heading() ? words.heading() : 90});
  frame.pose = {upright.position, upright.parent_from_body * glm::conjugate(frame.own_from_body)};
  if (words.has_grid()) frame.grid = words.grid();
  if (words.has_background()) frame.background = linear_of(words.background());
  if (words.has_illuminance()) frame.illuminance = words.illuminance();
  frame.words = std::make_shared<const command::LocalFrame>(std::move(words));
  return std::make_shared<const LocalFrame>(std::move(frame));
}

}  // namespace earthrise::world
