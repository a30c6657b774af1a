#pragma once

#include "geo/planet.h"
#include "optics/view.h"
#include "sky/sun.h"

namespace earthrise::render {

/// The twin of the block in view.glsl, which explains it.
struct ViewUniforms {
  glm::mat4 clip_from_offset;
  glm::vec3 eye_in_air;
  float planet_radius;
  glm::vec3 air_from_offset;
  float air_density;
  glm::vec3 to_sun;
  float sun_illuminance;
  float sun_radius;
  float pixel_angle;
  float night_illuminance;
  float padding = 0;
};

[[nodiscard]] ViewUniforms uniforms_for(const optics::View& view, const Body& body, const sky::Sun& sun);

}  // namespace earthrise::render
