#pragma once

#include <algorithm>

#include "optics/view.h"
#include "render/lights/local_light.h"
#include "world/snapshot.h"

// The lights that are lit at an instant, with their switches, steps and flashes applied. Vectors are in
// planet axes. Flashes keep run time, so they go on while UTC is held.
namespace earthrise::render {

struct DirectionalLight {
  /// A unit vector towards the light.
  glm::vec3 towards;
  /// In each colour, on a surface that faces it.
  glm::vec3 lux;
};

/// A steady light that is fixed, or on a baked entity. Bakes hold its shadows and its bounces.
struct StandingLight {
  /// In `LitLights::local`.
  uint32_t index;
  /// In the planet frame.
  glm::dvec3 position;
};

/// A matte disc that stands for a lit or glowing surface, as bounce/patches.h has it.
struct PatchLight {
  /// Whether bakes hold its light already; or only know that what they enclose does not get it.
  enum class InBakes : uint8_t { unknown, outside, held };

  /// From the eye.
  glm::vec3 offset;
  glm::vec3 axis;
  glm::vec3 candela;
  float radius;
  float range;
  InBakes in_bakes;
};

struct LitLights {
  /// In the world's order, wherever they are.
  std::vector<LocalLight> local;
  /// The entity that each is on; null for a fixed one.
  std::vector<const world::Entity*> carriers;
  /// Indices of those that cast shadows, nearest first.
  std::vector<uint32_t> casters;
  /// Indices of those that flash, and the standing ones; both in order. None stand unless an entity is baked.
  std::vector<uint32_t> flashing;
  std::vector<StandingLight> standing;
  /// Left for `Bounces` to fill.
  std::vector<PatchLight> patches;
  std::vector<DirectionalLight> directional;
  /// Lux in each colour, on every surface.
  glm::vec3 ambient{0};
  /// What the ambient and directional lights that do not flash give the eye to adapt to.
  double steady_lux = 0;

  [[nodiscard]] bool is_standing(uint32_t index) const {
    return std::ranges::binary_search(standing, index, {}, &StandingLight::index);
  }
};

/// `eye` is in the planet frame.
[[nodiscard]] LitLights gather_lights(const world::Snapshot& snapshot, const glm::dvec3& eye, RunTime now);

/// A light point as shaders read it: two vec4s.
struct SeenPoint {
  /// From the eye.
  glm::vec3 offset;
  /// Metres across the lamp.
  float size;
  /// Towards the eye, in each colour, before the air dims it.
  glm::vec3 candela;
  float range;
};
static_assert(sizeof(SeenPoint) == 32);

/// The light points that shine towards the eye from within `margin` pixels of the picture, in the world's
/// order. Those of `hidden_entity` are left out.
[[nodiscard]] std::vector<SeenPoint> gather_points(const world::Snapshot& snapshot, const optics::View& view,
                                                   RunTime now, double margin,
                                                   std::optional<uint32_t> hidden_entity = {});

}  // namespace earthrise::render
