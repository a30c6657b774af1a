#include "link/track.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>

#include "core/csv.h"
#include "core/error.h"
#include "core/utc.h"
#include "net/udp.h"

namespace earthrise::link {
namespace {

enum TrackColumn {
  time_column,
  lat_column,
  lon_column,
  height_column,
  heading_column,
  pitch_column,
  roll_column,
  index_column
};

std::vector<csv::Column> track_columns() {
  using csv::Quantity;
  return {{{"time", "sim_time", "t", "seconds", "timestamp", "elapsed", "utc"}, Quantity::time},
          csv::latitude_column(),
          csv::longitude_column(),
          csv::height_column(),
          {{"heading", "true_heading", "hdg", "yaw", "psi"}, Quantity::angle},
          {{"pitch", "theta"}, Quantity::angle},
          {{"roll", "bank", "phi"}, Quantity::angle},
          {{"index", "idx"}, Quantity::plain, 0, INT32_MAX, false}};
}

// Loggers also write dates and times of day.
double time_of(const csv::Reader& reader) {
  const std::string_view text = reader.text(time_column);
  if (text.find(':') == std::string_view::npos) return reader.number(time_column);
  std::optional<Utc> utc = parse_utc(text);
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

/// False if stopped first.
bool wait_until(WallClock::time_point start, double seconds, const std::atomic<bool>& stop) {
  constexpr double longest_nap = 0.02;
  while (!stop) {
    const double left = seconds - to_seconds(WallClock::now() - start);
    if (left <= 0) return true;
    std::this_thread::sleep_for(from_seconds(std::min(left, longest_nap)));
  }
  return false;
}

void send_when_free(const net::UdpSocket& socket, const net::Address& to, std::span<const std::byte> bytes,
                    const std::atomic<bool>& stop) {
  for (std::error_code error; !stop && (error = socket.send(to, bytes));) {
    if (error != std::errc::resource_unavailable_try_again && error != std::errc::no_buffer_space) {
      throw InputError("cannot send to {}: {}. Check the address, and that a route leads there.",
                       to_string(to), error.message());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

// From one lap's start to the next: the track and one average step.
double lap_time(const Track& track) {
  constexpr double still_lap = 0.1;
  const auto steps = static_cast<double>(track.size());
  return steps > 1 ? (track.back().time - track.front().time) * steps / (steps - 1) : still_lap;
}

}  // namespace

Track read_track(std::istream& stream, const std::string& name) {
  csv::Reader reader(stream, name, track_columns());
  std::map<double, std::vector<command::HostPose>> poses_at;
  std::map<int, double> last_time;
  while (reader.next_row()) {
    const command::HostPose pose{index_of(reader),
                                 time_of(reader),
                                 reader.number(lat_column),
                                 reader.number(lon_column),
                                 reader.number(height_column),
                                 reader.number(heading_column),
                                 reader.number(pitch_column),
                                 reader.number(roll_column)};
    poses_at[pose.time].push_back(pose);
    double& last = last_time.try_emplace(pose.index, pose.time).first->second;
    if (pose.time < std::exchange(last, pose.time)) {
      reader.reject(time_column,
                    "is earlier than this aircraft's row before it. Sort the rows by time, and "
                    "tell aircraft apart with a column named index.");
    }
  }
  if (poses_at.empty()) throw InputError("{}: it has a header but no rows. Add a row for each pose.", name);

  Track track;
  track.reserve(poses_at.size());
  for (auto& [time, poses] : poses_at) track.push_back({time, std::move(poses)});
  return track;
}

size_t play_track(const Track& track, const net::Address& to, const PlayOptions& options,
                  const std::atomic<bool>& stop) {
  if (to.port == 0) throw InputError("cannot send to port 0. Give the port that the viewer listens on.");
  if (!(options.speed > 0)) throw InputError("cannot play at speed {}. Give one above 0.", options.speed);
  if (track.empty()) return 0;

  const net::UdpSocket socket = net::UdpSocket::sender();
  const WallClock::time_point start = WallClock::now();
  size_t sent = 0;
  for (int64_t lap = 0; lap == 0 || options.loop; ++lap) {
    const double lap_start = static_cast<double>(lap) * lap_time(track);
    for (const Step& step : track) {
      if (!wait_until(start, (lap_start + step.time - track.front().time) / options.speed, stop)) return sent;
      std::vector<command::HostPose> poses = step.poses;
      for (command::HostPose& pose : poses) pose.time += lap_start;
      for (std::span rest(poses); !rest.empty(); ++sent) {
        const std::span part = rest.first(std::min(rest.size(), vsap::max_poses_per_datagram));
        send_when_free(socket, to, vsap::encode(part, options.model_geo_type), stop);
        rest = rest.subspan(part.size());
      }
    }
  }
  return sent;
}

}  // namespace earthrise::link
