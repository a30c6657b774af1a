#include "link/play.h"

#include <algorithm>
#include <thread>

#include "command/fields.h"
#include "core/error.h"
#include "geo/planet.h"
#include "link/capture.h"
#include "link/cigi/host.h"
#include "link/connect.h"
#include "link/dis/host.h"
#include "link/flightgear/codec.h"
#include "link/vsap/codec.h"
#include "net/udp.h"
#include "sky/ephemeris.h"

namespace earthrise::link {
namespace {

using Datagrams = std::vector<std::vector<std::byte>>;
using Poses = std::span<const command::HostPose>;

/// Sends datagrams when they are due.
class Pacer {
 public:
  Pacer(const command::Connect& to, double speed, const std::atomic<bool>& stop)
      : to_(address_of(to)), speed_(speed), stop_(stop) {
    if (to_.port == 0) throw InputError("cannot send to port 0. Give the port that the viewer listens on.");
    if (!(speed > 0)) throw InputError("cannot play at speed {}. Give one above 0.", speed);
  }

  /// `seconds` are the file's, since the first call. False if stopped first.
  [[nodiscard]] bool wait_until(double seconds) {
    constexpr double longest_nap = 0.02;
    if (!start_) start_ = WallClock::now();
    while (!stop_) {
      const double left = seconds / speed_ - to_seconds(WallClock::now() - *start_);
      if (left <= 0) return true;
      std::this_thread::sleep_for(from_seconds(std::min(left, longest_nap)));
    }
    return false;
  }

  void send(std::span<const std::byte> bytes) {
    for (std::error_code error; !stop_ && (error = socket_.send(to_, bytes));) {
      if (error != std::errc::resource_unavailable_try_again && error != std::errc::no_buffer_space)
        throw InputError("cannot send to {}: {}. Check the address, and that a route leads there.",
                         to_string(to_), error.message());
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    ++sent;
  }

  size_t sent = 0;

 private:
  net::UdpSocket socket_ = net::UdpSocket::sender();
  net::Address to_;
  double speed_;
  const std::atomic<bool>& stop_;
  std::optional<WallClock::time_point> start_;
};

Encoder encoder_for(const command::Connect& to, const Track& track, double speed) {
  if (to.protocol() == command::PROTOCOL_CIGI) return cigi::host_encoder(to);
  if (to.protocol() == command::PROTOCOL_DIS) return dis::track_encoder(speed);
  if (to.protocol() == command::PROTOCOL_FLIGHTGEAR) {
    if (track.rows.size() > 1)
      throw InputError(
          "the track has {} aircraft, and FlightGear's protocol carries one. Use another, or split the "
          "track.",
          track.rows.size());
    return [](Poses poses) { return Datagrams{flightgear::encode(poses.front())}; };
  }
  return [type = to.has_model_geo_type() ? to.model_geo_type() : vsap::default_model_geo_type](Poses poses) {
    Datagrams datagrams;
    for (size_t first = 0; first < poses.size(); first += vsap::max_poses_per_datagram)
      datagrams.push_back(vsap::encode(
          poses.subspan(first, std::min(poses.size() - first, vsap::max_poses_per_datagram)), type));
    return datagrams;
  };
}

/// The poses of each time, over sea level.
std::map<double, std::vector<command::HostPose>> steps_of(const Track& track) {
  const std::optional<Planet> planet =
      track.frame == Track::Frame::geodetic ? std::nullopt : std::optional(Planet(body_of(track)));
  const sky::Ephemeris ephemeris;
  std::map<double, std::vector<command::HostPose>> steps;
  for (const auto& [index, rows] : track.rows) {
    for (auto [time, place, attitude, pose] : rows) {
      if (planet) {
        const Body& body = planet->body();
        const glm::dmat3 turn = track.frame == Track::Frame::j2000
                                    ? ephemeris.at(body.kind, {time}).planet_from_celestial
                                    : glm::dmat3(1);
        pose = {turn * pose.position, glm::quat_cast(turn) * pose.parent_from_body};
        place = to_geodetic(body, pose.position);
        place.height -= planet->sea_level(place.where);
        attitude = attitude_of(body, pose);
      }
      steps[time].push_back({index, time, place.where.lat, place.where.lon, place.height, attitude.heading,
                             attitude.pitch, attitude.roll});
    }
  }
  return steps;
}

/// From one lap's start to the next: its length and one average step.
double lap_time(double length, size_t steps) {
  constexpr double still_lap = 0.1;
  return steps > 1 && length > 0 ? length + length / static_cast<double>(steps - 1) : still_lap;
}

}  // namespace

size_t play_track(const Track& track, const command::Connect& to, const PlayOptions& options,
                  const std::atomic<bool>& stop) {
  Pacer pacer(to, options.speed, stop);
  const Encoder encode = encoder_for(to, track, options.speed);
  const auto steps = steps_of(track);
  const double start = track.start();
  const double lap = lap_time(track.end() - start, steps.size());
  for (int64_t laps = 0; laps == 0 || options.loop; ++laps) {
    for (auto [time, poses] : steps) {
      const double lap_start = static_cast<double>(laps) * lap;
      if (!pacer.wait_until(lap_start + time - start)) return pacer.sent;
      for (command::HostPose& pose : poses) {
        pose.time += lap_start;
        // Dead reckoning would carry it on from its last row.
        if (to.protocol() == command::PROTOCOL_DIS && time == track.rows.at(pose.index).back().time)
          std::ignore = encode({&pose, 1});
      }
      for (const std::vector<std::byte>& datagram : encode(poses)) pacer.send(datagram);
    }
  }
  return pacer.sent;
}

size_t play_capture(const std::filesystem::path& file, const command::Connect& to, const PlayOptions& options,
                    const std::atomic<bool>& stop) {
  Pacer pacer(to, options.speed, stop);
  for (double lap_start = 0; !stop;) {
    std::optional<double> first;
    double length = 0;
    const size_t sent_before = pacer.sent;
    const CaptureGaps gaps = read_capture(file, [&](const Captured& datagram) {
      if (options.port ? datagram.port != options.port
                       : recognise(datagram.bytes) != Recognised{to.protocol()})
        return true;
      if (!first) first = datagram.time;
      length = std::max(length, datagram.time - *first);
      if (!pacer.wait_until(lap_start + length)) return false;
      pacer.send(datagram.bytes);
      return true;
    });
    if (!gaps.damage.empty())
      throw InputError("{}: it is damaged after the {} datagrams that were sent ({}). Mend it with editcap.",
                       file.string(), pacer.sent, gaps.damage);
    if (!first) {
      throw InputError("{}: it has no whole datagram {}. `earthrise info` lists what it has.", file.string(),
                       options.port ? fmt::format("to port {}", *options.port)
                                    : fmt::format("from a {} host", command::choice_word(to, "protocol")));
    }
    if (!options.loop) break;
    lap_start += lap_time(length, pacer.sent - sent_before);
  }
  return pacer.sent;
}

}  // namespace earthrise::link
