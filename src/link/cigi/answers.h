#pragma once

#include <unordered_map>

#include "command/schema.pb.h"
#include "link/cigi/packets.h"
#include "query/rays.h"

namespace earthrise::link::cigi {

/// With its part's name in the model.
struct NamedPositionRequest : PositionRequest {
  std::string part;
};

using Request = std::variant<HatHotRequest, LosSegmentRequest, LosVectorRequest, NamedPositionRequest,
                             CollisionSegmentDefinition>;

struct Volume {
  CollisionVolumeDefinition shape;
  /// Otherwise others meet it, but it reports nothing.
  bool reports = false;
};

/// How a host counts.
struct Terms {
  int first_index = 0;
  command::Datum datum = command::DATUM_SEA_LEVEL;
  /// The number of its newest message.
  uint32_t frame = 0;
};

/// Answers a host's questions of one scene, which must outlive it. It may read from disk.
class Answerer {
 public:
  Answerer(const query::Scene& scene, const Terms& terms);

  /// Absent for a segment that meets nothing, and for the position of what has none.
  [[nodiscard]] std::optional<Packet> answer(const Request& request) const;
  /// One for each volume that reports, and each volume of another entity that it meets.
  [[nodiscard]] std::vector<CollisionVolumeNotification> meetings(std::span<const Volume> volumes,
                                                                  size_t most) const;

 private:
  [[nodiscard]] std::optional<Packet> answer_to(const HatHotRequest& request) const;
  [[nodiscard]] std::optional<Packet> answer_to(const LosSegmentRequest& request) const;
  [[nodiscard]] std::optional<Packet> answer_to(const LosVectorRequest& request) const;
  [[nodiscard]] std::optional<Packet> answer_to(const NamedPositionRequest& request) const;
  [[nodiscard]] std::optional<Packet> answer_to(const CollisionSegmentDefinition& segment) const;
  void take_hit(const query::Hit& hit, bool in_body_axes, LosExtendedResponse& response) const;

  /// Null unless it is placed.
  [[nodiscard]] const world::Entity* entity(int id) const;
  [[nodiscard]] std::optional<int> host_id_of(const query::Hit& hit) const;
  /// In the planet frame. Absent if it is no place.
  [[nodiscard]] std::optional<glm::dvec3> point_of(const glm::dvec3& at, bool is_on_entity, int id) const;
  /// Latitude, longitude and height over the host's datum.
  [[nodiscard]] glm::dvec3 place_of(const glm::dvec3& point) const;
  [[nodiscard]] double datum_at(const LatLon& where) const;
  [[nodiscard]] int frame_nibble() const { return static_cast<int>(terms_.frame % 16); }

  const query::Scene& scene_;
  const Body& body_;
  Terms terms_;
  std::unordered_map<int, const world::Entity*> entities_;
};

}  // namespace earthrise::link::cigi
