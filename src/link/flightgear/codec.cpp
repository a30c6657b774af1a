#include "link/flightgear/codec.h"

#include <cstdint>
#include <numbers>

#include "link/wire.h"

namespace earthrise::link::flightgear {
namespace {

constexpr std::endian order = std::endian::big;
constexpr double degrees_in_radian = 180 / std::numbers::pi;
constexpr uint32_t usual_version = 24;
constexpr size_t usual_size = 408;
constexpr size_t long_size = 552;

// Offsets in version 24. From the wheels on, the long record's lie further by the difference in size.
namespace at {
constexpr size_t lon = 8, lat = 16, altitude = 24, agl = 32, roll = 36, pitch = 40, heading = 44;
constexpr size_t engines = 120, engine_states = 124, rpms = 140;
constexpr size_t wheels = 304, gear = 320, elevator = 368, left_flap = 376, right_flap = 380,
                 left_aileron = 384;
constexpr size_t rudder = 392, speed_brake = 400, spoilers = 404;
}  // namespace at

}  // namespace

std::optional<Record> decode(std::span<const std::byte> datagram) {
  if (datagram.size() != usual_size && datagram.size() != long_size) return {};
  const auto count = [&](size_t offset) { return number_at<uint32_t>(datagram, offset, order); };
  const auto single = [&](size_t offset) -> double { return number_at<float>(datagram, offset, order); };
  const auto precise = [&](size_t offset) { return number_at<double>(datagram, offset, order); };
  if (count(0) != usual_version && (count(0) != usual_version + 1 || datagram.size() != long_size)) return {};
  const size_t shift = datagram.size() - usual_size;

  Record record{.pose = {.lat = precise(at::lat) * degrees_in_radian,
                         .lon = precise(at::lon) * degrees_in_radian,
                         .height = precise(at::altitude),
                         .heading = single(at::heading) * degrees_in_radian,
                         .pitch = single(at::pitch) * degrees_in_radian,
                         .roll = single(at::roll) * degrees_in_radian},
                .flaps = (single(shift + at::left_flap) + single(shift + at::right_flap)) / 2,
                .left_aileron = single(shift + at::left_aileron),
                .elevator = single(shift + at::elevator),
                .rudder = single(shift + at::rudder),
                .speed_brake = single(shift + at::speed_brake),
                .spoilers = single(shift + at::spoilers)};
  const size_t wheels = std::min(count(shift + at::wheels), 3U);
  for (size_t i = 0; i < wheels; ++i)
    record.gear = record.gear.value_or(0) + single(shift + at::gear + 4 * i) / static_cast<double>(wheels);
  for (size_t i = 0; i < std::min(count(at::engines), 4U); ++i) {
    constexpr uint32_t running = 2;
    record.rpm = std::max(record.rpm.value_or(0), std::abs(single(at::rpms + 4 * i)));
    record.is_running = record.is_running || count(at::engine_states + 4 * i) == running;
  }
  return record;
}

std::vector<std::byte> encode(const command::HostPose& pose) {
  constexpr float not_given = -9999;
  std::vector<std::byte> bytes(usual_size);
  put_number(bytes, 0, usual_version, order);
  put_number(bytes, at::lon, pose.lon / degrees_in_radian, order);
  put_number(bytes, at::lat, pose.lat / degrees_in_radian, order);
  put_number(bytes, at::altitude, pose.height, order);
  put_number(bytes, at::agl, not_given, order);
  for (const auto& [offset, angle] :
       {std::pair(at::roll, pose.roll), {at::pitch, pose.pitch}, {at::heading, pose.heading}})
    put_number(bytes, offset, static_cast<float>(std::fmod(angle, 360) / degrees_in_radian), order);
  return bytes;
}

}  // namespace earthrise::link::flightgear
