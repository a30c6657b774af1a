#include "bounce/pool.h"

#include "bounce/albedo.h"
#include "bounce/samples.h"
#include "core/luminance.h"

namespace earthrise::bounce {
namespace {
namespace pooling {

constexpr uint32_t rays_for_patch = 16;

/// x is level, and z is the lamp's axis.
glm::mat3 beam_axes(const PoolQuestion& question) {
  const glm::vec3& axis = question.lamp.axis;
  const glm::vec3 level = glm::cross(axis, glm::vec3(glm::normalize(question.origin)));
  if (!(glm::length(level) > 1e-3F)) return axes_about(axis);
  return {glm::normalize(level), glm::cross(axis, glm::normalize(level)), axis};
}

/// Regolith returns light mostly the way that it came. This leans a white matte spark so that its light has
/// the same sum and the same mean direction.
void scatter_as_regolith(Spark& spark, const terrain::Regolith& regolith, const glm::vec3& to_lamp) {
  constexpr uint32_t count = 32;
  const glm::mat3 axes = axes_about(spark.normal);
  const float cos_light = std::max(glm::dot(spark.normal, to_lamp), 0.01F);
  float share = 0;
  glm::vec3 mean(0);
  for (uint32_t i = 0; i < count; ++i) {
    const glm::vec2 at = lattice_point(i, count);
    const glm::vec3 out = axes * direction_at(at.x, at.y);
    const float part = terrain::response_of(regolith, cos_light, at.x, glm::dot(out, to_lamp)) * at.x /
                       cos_light * (2 * pi / count);
    share += part;
    mean += part * out;
  }
  if (!(share > 0)) return;
  // The ground cuts off part of a leaning lobe. What is left points half way between the two.
  const glm::vec3 axis = glm::reflect(-spark.normal, glm::normalize(mean));
  spark.lumens *= share / std::max((1 + glm::dot(axis, spark.normal)) / 2, 0.3F);
  spark.normal = axis;
}

class Surfaces {
 public:
  Surfaces(const PoolQuestion& question, query::Rays& rays, Shells& shells)
      : question_(question), props_(shells, question.props) {
    if (!question.ground) return;
    land_.emplace(rays,
                  std::make_shared<const world::Snapshot>(
                      world::Snapshot{.ground = question.ground, .databases = question.databases}),
                  RunTime());
  }

  struct Landing {
    Spark spark;
    glm::vec3 normal;
    bool is_on_baked;
  };

  /// Of a ray that carries so many steradians of the beam.
  [[nodiscard]] std::optional<Landing> landing_of(const glm::vec3& direction, float steradians) const {
    const Lamp& lamp = question_.lamp;
    const glm::vec3 start = lamp.housing * direction;
    const float most = std::min(longest_throw, 1 / std::sqrt(lamp.inverse_range_squared));
    const std::optional<PropHit> prop = props_.first_hit(start, direction, most);
    const std::optional<query::Hit> land = land_hit(start, direction, prop ? prop->range : most);
    Spark spark;
    if (land) {
      spark = {start + direction * static_cast<float>(land->range), land->normal,
               glm::vec3(land->is_water ? 0.02F : ground_albedo(question_.ground->layers()))};
    } else if (prop) {
      spark = {start + direction * prop->range, prop->normal, prop->albedo};
    }
    if (spark.lumens == glm::vec3(0) || (land && land->range == 0)) return {};
    const glm::vec3 normal = spark.normal;
    const float range = glm::length(spark.position);
    spark.lumens *= lamp.candela * (lamp.share(direction, range) * steradians *
                                    (1 - glm::smoothstep(0.7F * longest_throw, longest_throw, range)));
    if (land && question_.ground->planet().body().kind == BodyKind::moon &&
        !question_.ground->layers().regolith().is_lambert)
      scatter_as_regolith(spark, question_.ground->layers().regolith(), -direction);
    // A grazing beam lands over a long way, and its near end is what lights the most.
    spark.weight = luminance(spark.lumens) / range;
    return Landing{spark, normal, !land && prop && question_.props[prop->prop].is_baked};
  }

  /// Follows a landing's light on among the props, and adds where it lands again to the wall that faces that
  /// way.
  void walk_on(const Landing& first, uint32_t seed, std::array<std::vector<Landing>, 6>& walls) const {
    constexpr uint32_t walks = 4;
    constexpr uint32_t most_bounces = 12;
    if (question_.props.empty()) return;
    const glm::mat3 axes(question_.props.front().place_from_model);
    for (uint32_t walk = 0; walk < walks; ++walk) {
      Spark spark{first.spark.position, first.normal, first.spark.lumens / float{walks}};
      for (uint32_t bounce = 0; bounce < most_bounces; ++bounce) {
        const glm::vec2 at = lattice_point(walk, walks, 1 + seed * most_bounces + bounce);
        const glm::vec3 direction =
            axes_about(spark.normal) * direction_at(std::sqrt(1 - 0.99F * at.x), at.y);
        const glm::vec3 start = spark.position + 0.005F * spark.normal;
        const std::optional<PropHit> hit = props_.first_hit(start, direction, longest_throw);
        if (!hit) break;
        spark = {start + direction * hit->range, hit->normal, spark.lumens * hit->albedo};
        spark.weight = luminance(spark.lumens);
        int wall = 0;
        const auto facing = [&](int n) {
          return glm::dot(glm::normalize(axes[n / 2]), hit->normal) * (n % 2 == 0 ? 1.0F : -1.0F);
        };
        for (int n = 1; n < 6; ++n) wall = facing(n) > facing(wall) ? n : wall;
        walls[wall].push_back({spark, hit->normal, question_.props[hit->prop].is_baked});
      }
    }
  }

  /// Adds one for these, unless they give no light.
  void add_patch(Pool& pool, std::span<const Landing> landings) const {
    std::vector<Spark> sparks;
    glm::vec3 normal(0);
    float baked_lead = 0;
    for (const Landing& landing : landings) {
      sparks.push_back(landing.spark);
      normal += landing.normal * landing.spark.weight;
      baked_lead += luminance(landing.spark.lumens) * (landing.is_on_baked ? 1.0F : -1.0F);
    }
    PoolPatch made{.patch = merged(sparks), .is_on_baked = baked_lead > 0};
    if (made.patch.candela == glm::vec3(0) || !(glm::length(normal) > 0)) return;
    made.reach = 5 + 4 * glm::length(made.patch.position) + 8 * made.patch.radius;
    made.sees_land = sees_land(made, glm::normalize(normal));
    pool.patches.push_back(made);
  }

 private:
  [[nodiscard]] bool sees_land(const PoolPatch& pool, const glm::vec3& normal) const {
    constexpr uint32_t count = 24;
    if (!land_) return false;
    const glm::mat3 axes = axes_about(normal);
    const glm::vec3 start = pool.patch.position + 0.05F * normal;
    const float range = std::min(pool.reach, longest_throw);
    for (uint32_t i = 0; i < count; ++i) {
      const glm::vec2 at = lattice_point(i, count);
      const glm::vec3 direction = axes * direction_at(at.x, at.y);
      const std::optional<PropHit> prop = props_.first_hit(start, direction, range);
      // So few rays would miss the rocks.
      if (!prop && question_.ground->layers().moonscape() != nullptr) return true;
      if (land_hit(start, direction, prop ? prop->range : range)) return true;
    }
    return false;
  }

  [[nodiscard]] std::optional<query::Hit> land_hit(const glm::vec3& from, const glm::vec3& direction,
                                                   float range) const {
    if (!land_) return {};
    const glm::dvec3 start = question_.origin + glm::dvec3(from);
    // A floor that lies on the ground wins.
    return land_->first_hit({start, start + glm::dvec3(direction * (0.999F * range))});
  }

  const PoolQuestion& question_;
  PropScene props_;
  std::optional<query::Scene> land_;
};

}  // namespace pooling
}  // namespace

Pool pool_of(const PoolQuestion& question, query::Rays& rays, Shells& shells) {
  using namespace pooling;
  const auto count = static_cast<uint32_t>(question.patches) * rays_for_patch;
  const float chord = std::min(question.lamp.outer_chord, 2.0F);
  std::vector<glm::vec3> directions(count);
  std::vector<Spark> ways(count);
  for (uint32_t i = 0; i < count; ++i) {
    const glm::vec2 at = lattice_point(i, count);
    const float squared = at.x * chord * chord;
    const float across = std::sqrt(squared * (1 - squared / 4));
    directions[i] = direction_at(0, at.y) * across + glm::vec3(0, 0, 1 - squared / 2);
    // A beam is cut into rows before it is cut into columns, since rows land at different ranges.
    ways[i] = {.position = directions[i] * glm::vec3(chord < 2 ? 0.6F : 1, 1, 1), .weight = 1};
  }

  const Surfaces surfaces(question, rays, shells);
  const glm::mat3 axes = beam_axes(question);
  Pool pool{question.origin, {}};
  std::array<std::vector<Surfaces::Landing>, 6> walls;
  float lumens = 0;
  for (const std::vector<uint32_t>& group : groups_of(ways, question.patches)) {
    std::vector<Surfaces::Landing> landings;
    for (const uint32_t ray : group) {
      const auto landing =
          surfaces.landing_of(axes * directions[ray], pi * chord * chord / static_cast<float>(count));
      if (!landing) continue;
      landings.push_back(*landing);
      lumens += luminance(landing->spark.lumens);
      surfaces.walk_on(*landing, ray, walls);
    }
    surfaces.add_patch(pool, landings);
  }
  // Later bounces are worth their cost only indoors, where they are a good part of the light.
  for (std::vector<Surfaces::Landing>& wall : walls) {
    float again = 0;
    for (const Surfaces::Landing& landing : wall) again += landing.spark.weight;
    for (Surfaces::Landing& landing : wall)
      landing.spark.lumens *= glm::smoothstep(0.02F, 0.06F, again / (lumens + 1e-30F));
    surfaces.add_patch(pool, wall);
  }
  return pool;
}

}  // namespace earthrise::bounce
