#pragma once

#include "render/sprites/sprite.h"

// All that is drawn as sprites. Each follows from the world, the eye's place and the time.
namespace earthrise::render {

/// Of the entities' emitters.
void add_particles(Sprites& sprites);

/// What landers' engines throw off the Moon.
void add_blown_regolith(Sprites& sprites);

/// Rain, snow, sleet and hail about an eye that moves so many metres a second.
void add_falls(Sprites& sprites, const glm::dvec3& eye_velocity, int most_drops);

void add_bolt(Sprites& sprites);

/// The beams of spots, in fog.
void add_shafts(Sprites& sprites);

/// Of light points, on wet runways.
void add_reflections(Sprites& sprites, std::optional<uint32_t> hidden_entity);

/// The exposed radiance of something white and small, under the lamps that are nearest to one place.
class Lamplit {
 public:
  Lamplit(const Outlook& outlook, const glm::vec3& near);
  [[nodiscard]] glm::vec3 at(const glm::vec3& offset) const;

 private:
  std::vector<LocalLight> lights_;
  float exposure_;
};

}  // namespace earthrise::render
