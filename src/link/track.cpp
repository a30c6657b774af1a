#include "link/track.h"

#include <algorithm>
#include <span>
#include <sstream>

#include "command/poses.h"
#include "command/schema.pb.h"
#include "core/csv.h"
#include "core/error.h"
#include "core/text.h"

namespace earthrise::link {
namespace {

/// A table has these two, and then the columns of its kind of pose.
enum TrackColumn : size_t { time_column, index_column, first_pose_column };
constexpr size_t frame_column = first_pose_column + 7;

std::vector<csv::Column> track_columns(bool is_cartesian) {
  using csv::Quantity;
  std::vector<csv::Column> columns{
      {{"time", "sim_time", "t", "seconds", "timestamp", "elapsed", "utc"}, Quantity::time, -1e12, 1e12},
      {{"index", "idx"}, Quantity::plain, 0, INT32_MAX, false}};
  if (is_cartesian) {
    for (const char* axis : {"x", "y", "z"})
      columns.push_back({{axis}, Quantity::length, -command::highest_height, command::highest_height});
    for (const char* part : {"qw", "qx", "qy", "qz"}) columns.push_back({{part}, Quantity::plain, -1e3, 1e3});
    columns.push_back({.names = {"frame"}, .required = false});
  } else {
    columns.insert(columns.end(), {csv::latitude_column(),
                                   csv::longitude_column(),
                                   csv::height_column(),
                                   {{"heading", "true_heading", "hdg", "yaw", "psi"}, Quantity::angle},
                                   {{"pitch", "theta"}, Quantity::angle},
                                   {{"roll", "bank", "phi"}, Quantity::angle}});
  }
  return columns;
}

bool has_columns(const std::string& text, const std::vector<csv::Column>& columns) {
  std::istringstream stream(text);
  try {
    const csv::Reader reader(stream, "", columns);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// Loggers also write dates and times of day.
double time_of(const csv::Reader& reader, bool& is_utc) {
  const std::string_view text = reader.text(time_column);
  is_utc = false;
  if (text.find(':') == std::string_view::npos) return reader.number(time_column);
  std::optional<Utc> utc = parse_utc(text);
  is_utc = utc.has_value();
  if (!utc) utc = parse_utc(fmt::format("1970-01-01T{:0>8}", text));
  if (!utc || std::ranges::count(text, ':') < 2) {
    reader.reject(time_column, "is not a time. Give seconds, 18:00:05.5 or 2026-06-21T18:00:05.5Z.");
  }
  return utc->seconds;
}

int index_of(const csv::Reader& reader) {
  if (!reader.has(index_column)) return 0;
  const double index = reader.number(index_column);
  if (index != std::floor(index))
    reader.reject(index_column, "is not a whole number. Give the aircraft's index.");
  return static_cast<int>(index);
}

Track::Frame frame_of(const csv::Reader& reader) {
  const std::string name =
      reader.has(frame_column) ? to_lower(trim(reader.text(frame_column))) : "body-fixed";
  if (name == "j2000" || name == "eme2000" || name == "icrf") return Track::Frame::j2000;
  if (name != "body-fixed" && name != "ecef")
    reader.reject(frame_column, "is no frame. Write body-fixed or j2000.");
  return Track::Frame::body_fixed;
}

void read_pose(const csv::Reader& reader, bool is_cartesian, Track::Row& row) {
  const auto number = [&](size_t nth) { return reader.number(first_pose_column + nth); };
  if (!is_cartesian) {
    row.place = {{number(0), number(1)}, number(2)};
    row.attitude = {number(3), number(4), number(5)};
    return;
  }
  row.pose = {{number(0), number(1), number(2)}, {number(3), number(4), number(5), number(6)}};
  if (glm::length(row.pose.position) < moon.polar_radius + command::lowest_height)
    reader.reject(
        first_pose_column,
        "puts it deep inside the planet. Give metres from the centre, or head the columns like x (km).");
  if (glm::length(row.pose.parent_from_body) < 1e-6)
    reader.reject(first_pose_column + 3, "starts a quaternion of length 0. Give 1,0,0,0 for no turn.");
  row.pose.parent_from_body = glm::normalize(row.pose.parent_from_body);
}

/// The cubic through two points with the slopes of the parabolas through each and its neighbours.
glm::dvec3 on_curve(std::span<const double> times, std::span<const glm::dvec3> points, size_t first,
                    double time) {
  const auto chord = [&](size_t i) { return (points[i + 1] - points[i]) / (times[i + 1] - times[i]); };
  const auto slope = [&](size_t i) {
    if (points.size() < 3) return chord(0);
    const size_t from = std::clamp<size_t>(i, 1, points.size() - 2) - 1;
    const glm::dvec3 bend = (chord(from + 1) - chord(from)) / (times[from + 2] - times[from]);
    return chord(from) + bend * (2 * times[i] - times[from] - times[from + 1]);
  };
  // A stop or a leap nearby must not throw it out of its way.
  const glm::dvec3 straight = chord(first);
  const auto lean = [&](size_t i) {
    const glm::dvec3 off = slope(i) - straight;
    return glm::length(off) > glm::length(straight) ? glm::normalize(off) * glm::length(straight) : off;
  };
  const double span = times[first + 1] - times[first];
  const double share = (time - times[first]) / span;
  return points[first] +
         span * share * (straight + (1 - share) * (lean(first) * (1 - share) - lean(first + 1) * share));
}

/// For a geodetic track, as if sea level were the ellipsoid.
Pose pose_between_rows(const Track& track, std::span<const Track::Row> rows, double time, const Body& body) {
  const auto pose_in = [&](const Track::Row& row) {
    return track.frame == Track::Frame::geodetic ? make_pose(body, row.place, row.attitude) : row.pose;
  };
  const size_t next = std::ranges::upper_bound(rows, time, {}, &Track::Row::time) - rows.begin();
  if (next == 0 || next == rows.size()) return pose_in(next == 0 ? rows.front() : rows.back());
  const size_t first = next > 1 ? next - 2 : 0;
  std::vector<double> times;
  std::vector<glm::dvec3> points;
  for (const Track::Row& row : rows.subspan(first, std::min(next + 2, rows.size()) - first)) {
    times.push_back(row.time);
    points.push_back(pose_in(row).position);
  }
  Pose pose = between(pose_in(rows[next - 1]), pose_in(rows[next]),
                      (time - rows[next - 1].time) / (rows[next].time - rows[next - 1].time));
  pose.position = on_curve(times, points, next - 1 - first, time);
  return pose;
}

}  // namespace

double Track::start() const {
  double first = HUGE_VAL;
  for (const auto& [index, own] : rows) first = std::min(first, own.front().time);
  return first;
}

double Track::end() const {
  double last = -HUGE_VAL;
  for (const auto& [index, own] : rows) last = std::max(last, own.back().time);
  return last;
}

Track read_track(std::istream& stream, const std::string& name) {
  const std::string text(std::istreambuf_iterator<char>(stream), {});
  const bool is_cartesian = !has_columns(text, track_columns(false)) && has_columns(text, {{{"qw"}}});
  std::istringstream table(text);
  csv::Reader reader(table, name, track_columns(is_cartesian));
  Track track;
  while (reader.next_row()) {
    const bool is_first = track.rows.empty();
    Track::Row row{time_of(reader, track.is_utc)};
    read_pose(reader, is_cartesian, row);
    if (is_cartesian && std::exchange(track.frame, frame_of(reader)) != track.frame && !is_first)
      reader.reject(frame_column, "differs from the rows before it. Give a track one frame.");
    if (track.frame == Track::Frame::j2000 && !track.is_utc)
      reader.reject(time_column, "has no date, which J2000 needs. Write it like 2026-06-21T18:00:05.5Z.");
    std::vector<Track::Row>& own = track.rows[index_of(reader)];
    if (!own.empty() && row.time < own.back().time) {
      reader.reject(time_column,
                    "is earlier than this aircraft's row before it. Sort the rows by time, and tell aircraft "
                    "apart with a column named index.");
    }
    if (!own.empty() && row.time == own.back().time) own.pop_back();
    own.push_back(row);
  }
  if (track.rows.empty()) throw InputError("{}: it has a header but no rows. Add a row for each pose.", name);
  return track;
}

BodyKind body_of(const Track& track) {
  const auto is_low = [](const Track::Row& row) {
    return glm::length(row.pose.position) < earth.polar_radius + command::lowest_height;
  };
  const bool is_lunar = std::ranges::any_of(
      track.rows, [&](const auto& own) { return std::ranges::any_of(own.second, is_low); });
  return is_lunar && track.frame != Track::Frame::geodetic ? BodyKind::moon : BodyKind::earth;
}

command::Command poses_at(const Track& track, double time, const Body& body) {
  command::Command command;
  command::PoseBatch& batch = *command.mutable_poses();
  if (track.frame == Track::Frame::j2000) batch.set_frame(command::FRAME_J2000);
  for (const auto& [index, rows] : track.rows) {
    const Pose pose = pose_between_rows(track, rows, time, body);
    if (track.frame == Track::Frame::geodetic) {
      const Geodetic place = to_geodetic(body, pose.position);
      const Attitude attitude = attitude_of(body, pose);
      command::append(batch, {index, time, place.where.lat, place.where.lon, place.height, attitude.heading,
                              attitude.pitch, attitude.roll});
      continue;
    }
    const auto& [at, turn] = pose;
    command::append_cartesian(batch, {index, time, {at.x, at.y, at.z}, {turn.w, turn.x, turn.y, turn.z}});
    if (track.frame == Track::Frame::j2000)
      batch.add_utc(std::clamp(time, rows.front().time, rows.back().time));
  }
  return command;
}

}  // namespace earthrise::link
