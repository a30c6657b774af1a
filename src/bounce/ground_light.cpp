// One set of rays from the entity's middle finds how bright the ground is each way. Each probe takes those,
// but for the ones that from its own place would land in the entity's shadow.
#include "bounce/ground_light.h"

#include "bounce/albedo.h"
#include "bounce/landscape.h"
#include "bounce/samples.h"

namespace earthrise::bounce {
namespace {
namespace grounding {

constexpr uint32_t ray_count = 768;
constexpr float steradians = 4 * pi / ray_count;

/// In the level frame, whose x is towards the light and whose z is up.
struct Sighting {
  glm::vec3 direction;
  /// Of the ground that way, for each lux of the light.
  float radiance;
};

std::vector<Sighting> sight_ground(const Landscape& land, const terrain::Layers& layers,
                                   const glm::dvec3& from, const glm::dmat3& level, const glm::dvec3& light) {
  std::vector<Sighting> sightings;
  for (uint32_t i = 0; i < ray_count; ++i) {
    const glm::vec2 at = lattice_point(i, ray_count);
    const glm::vec3 direction = direction_at(2 * at.x - 1, at.y);
    const glm::dvec3 way = level * glm::dvec3(direction);
    const std::optional<glm::dvec3> hit = land.first_hit(from, way);
    if (!hit) continue;
    const glm::vec3 cosines =
        glm::dvec3(land.normal_under(*hit) * glm::dmat2x3(light, -way), -glm::dot(light, way));
    float radiance = ground_albedo(layers) * terrain::response_of(layers.regolith(), cosines.x,
                                                                  std::max(cosines.y, 0.02F), cosines.z);
    if (radiance > 0) radiance *= static_cast<float>(land.lit_share(*hit, light));
    sightings.push_back({direction, radiance});
  }
  return sightings;
}

/// What all the ground adds by light that has bounced more than once, if it is lit as this place is. That is
/// exact in a spherical bowl.
float rebound_of(std::span<const Sighting> sightings, const glm::vec3& normal, float albedo) {
  float lux = 0;
  float walls = 0;
  for (const auto& [direction, radiance] : sightings) {
    const float share = std::max(glm::dot(direction, normal), 0.0F) * steradians;
    lux += radiance * share;
    walls += share / pi;
  }
  return albedo / pi * lux / std::max(1 - albedo * walls, 0.05F);
}

class ProbeSum {
 public:
  void add(const glm::vec3& direction, float radiance) {
    const glm::vec3 light = direction * (radiance * steradians);
    whole_ += radiance * steradians;
    first_ += light;
    second_ += glm::outerProduct(light, direction);
    (direction.z > 0 ? above_ : below_) += std::abs(light.z);
  }

  /// The clamped cosine t is about 3/32 + t/2 + 15/32 t^2. That would let a bright horizon light a deck, so
  /// straight up and straight down are made exact.
  [[nodiscard]] Probe probe(const glm::mat3& level) const {
    glm::mat3 square = glm::mat3(3.0F / 32 * whole_) + 15.0F / 32 * second_;
    square[2][2] = (above_ + below_) / 2;
    square = level * square * glm::transpose(level);
    const glm::vec3 line = level * first_ / 2.0F;
    return {glm::vec4(square[0], line.x), glm::vec4(square[1], line.y), glm::vec4(square[2], line.z)};
  }

 private:
  float whole_ = 0;
  glm::vec3 first_{0};
  glm::mat3 second_{0};
  float above_ = 0;
  float below_ = 0;
};

model::Box level_box(const model::Box& bounds, const glm::dmat4& place_from_model, const glm::dmat3& level) {
  const glm::dmat4 level_from_model = glm::dmat4(glm::transpose(level)) * place_from_model;
  const glm::dvec3 middle = level_from_model * glm::dvec4((bounds.min + bounds.max) / 2.0, 1);
  glm::dvec3 halves(0.01);
  for (int i = 0; i < 3; ++i)
    halves += glm::abs(glm::dvec3(level_from_model[i])) * ((bounds.max[i] - bounds.min[i]) / 2);
  return {middle - halves, middle + halves};
}

}  // namespace grounding
}  // namespace

GroundLight ground_light_of(const GroundLightQuestion& question, terrain::ReliefReader& relief,
                            Shells& shells) {
  using namespace grounding;
  const glm::dvec3 up = glm::normalize(question.origin);
  const glm::dvec3 sunward = terrain::level_towards(question.light, up);
  const glm::dmat3 level(sunward, glm::cross(up, sunward), up);
  const Prop& own = question.props.front();
  const model::Box box = level_box(shells.of(own.model)->bounds, own.place_from_model, level);
  const glm::dvec3 size = box.max - box.min;

  glm::dvec3 middle = question.origin + level * (box.min + size / 2.0);
  const Landscape land(relief, middle);
  const glm::dvec3 foot = land.under(middle);
  middle += up * std::max(0.3 - glm::dot(middle - foot, up), 0.0);
  const std::vector<Sighting> sightings = sight_ground(land, relief.layers(), middle, level, question.light);

  // Its shadow is taken to fall on a plane.
  const glm::vec3 on_plane = (foot - question.origin) * level;
  const glm::vec3 normal = land.normal_under(foot, std::max(size.x, size.y)) * level;
  const float rebound = rebound_of(sightings, normal, ground_albedo(relief.layers()));
  const PropScene props(shells, question.props);
  const glm::mat3 turn = level;
  const auto probe_at = [&](glm::vec3 place) {
    const float lowest = 0.04F * static_cast<float>(glm::length(size));
    place += normal * std::max(lowest - glm::dot(place - on_plane, normal), 0.0F);
    const float height = glm::dot(place - on_plane, normal);
    ProbeSum sum;
    for (const auto& [direction, radiance] : sightings) {
      const float falling = -glm::dot(direction, normal);
      const bool is_shaded = radiance > 0 && falling > 0 && height < 500 * lowest * falling &&
                             props.blocks(turn * (place + direction * (height / falling)), question.light);
      sum.add(direction, (is_shaded ? 0 : radiance) + rebound);
    }
    return sum.probe(turn);
  };

  const glm::ivec3 side = GroundLight::side;
  const glm::dvec3 step = size / glm::dvec3(side - 1);
  GroundLight light;
  for (int i = 0; i < 3; ++i) light.grid_from_offset[i] = glm::dvec4(level[i], -box.min[i]) / step[i];
  for (int i = 0; i < side.x * side.y * side.z; ++i) {
    const glm::ivec3 at(i % side.x, i / side.x % side.y, i / side.x / side.y);
    light.probes.push_back(probe_at(box.min + step * glm::dvec3(at)));
  }
  return light;
}

}  // namespace earthrise::bounce
