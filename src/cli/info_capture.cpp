#include "cli/info_capture.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "command/fields.h"
#include "geo/body.h"
#include "link/capture.h"
#include "link/dis/codec.h"
#include "link/entity_types.h"
#include "link/flightgear/codec.h"
#include "link/vsap/codec.h"

namespace earthrise::cli {
namespace {

/// The datagrams of one kind to one port.
struct Stream {
  size_t datagrams = 0;
  double first = HUGE_VAL;
  double last = -HUGE_VAL;
  /// What a scene needs to know, as far as it is found without any.
  std::set<std::string> entities;
  std::set<std::string> types;
  std::optional<LatLon> start;

  void add(const link::Captured& datagram, command::Protocol protocol) {
    constexpr size_t most_listed = 100'000;
    if (entities.size() >= most_listed || types.size() >= most_listed) return;
    const auto meet = [&](std::string entity, const LatLon& where) {
      entities.insert(std::move(entity));
      if (!start && std::abs(where.lat) <= 90) start = where;
    };
    if (protocol == command::PROTOCOL_DIS) {
      for (const link::dis::EntityState& state : link::dis::decode(datagram.bytes).states) {
        meet(fmt::format("dis-{}", fmt::join(state.id, ".")), to_geodetic(earth, state.location).where);
        types.insert(link::to_string(state.type));
      }
    } else if (protocol == command::PROTOCOL_VSAP) {
      const link::vsap::Decoded decoded = link::vsap::decode(datagram.bytes, {});
      for (const command::HostPose& pose : decoded.poses)
        meet(std::to_string(pose.index), {pose.lat, pose.lon});
      if (decoded.fault == link::vsap::Fault::unlisted_object)
        types.insert(std::to_string(decoded.unlisted_type));
    } else if (const auto record = link::flightgear::decode(datagram.bytes)) {
      meet("0", {record->pose.lat, record->pose.lon});
    }
  }
};

nlohmann::ordered_json describe_stream(int port, const std::optional<link::Recognised>& kind,
                                       const Stream& stream) {
  command::Connect connect;
  if (kind) connect.set_protocol(kind->protocol);
  const double seconds = stream.last - stream.first;
  nlohmann::ordered_json json{{"port", port},
                              {"protocol", kind ? command::choice_word(connect, "protocol") : "unknown"}};
  if (kind) json["from"] = kind->is_from_host ? "host" : "image generator";
  json["datagrams"] = stream.datagrams;
  json["seconds"] = std::round(seconds * 1000) / 1000;
  if (seconds > 0) json["rate"] = std::round(static_cast<double>(stream.datagrams - 1) / seconds * 10) / 10;
  if (!stream.entities.empty()) json["entities"] = stream.entities.size();
  if (stream.start)
    json["starts_at"] = {std::round(stream.start->lat * 1e5) / 1e5,
                         std::round(stream.start->lon * 1e5) / 1e5};
  if (!stream.types.empty()) json["types"] = stream.types;
  return json;
}

}  // namespace

nlohmann::ordered_json describe_capture(const std::filesystem::path& file) {
  std::map<std::pair<int, std::optional<link::Recognised>>, Stream> streams;
  size_t datagrams = 0;
  const link::CaptureGaps gaps = link::read_capture(file, [&](const link::Captured& datagram) {
    const std::optional<link::Recognised> kind = link::recognise(datagram.bytes);
    Stream& stream = streams[{datagram.port, kind}];
    ++datagrams;
    ++stream.datagrams;
    stream.first = std::min(stream.first, datagram.time);
    stream.last = std::max(stream.last, datagram.time);
    if (kind) stream.add(datagram, kind->protocol);
    return true;
  });
  using Json = nlohmann::ordered_json;
  Json json{
      {"kind", "capture"}, {"datagrams", datagrams}, {"streams", Json::array()}, {"warnings", Json::array()}};
  for (const auto& [key, stream] : streams)
    json["streams"].push_back(describe_stream(key.first, key.second, stream));
  if (gaps.incomplete > 0)
    json["warnings"].push_back(
        fmt::format("{} datagrams are cut short. Capture whole packets.", gaps.incomplete));
  if (!gaps.damage.empty()) json["warnings"].push_back(fmt::format("it ends early: {}", gaps.damage));
  return json;
}

}  // namespace earthrise::cli
