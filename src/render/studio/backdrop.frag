#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shadows/shadows.glsl"
#include "render/heavens/sky_box.glsl"
#include "render/studio/backdrop.glsl"
#include "render/studio/openness.glsl"

// The floor is matte.
struct Material {
  vec3 normal;
};

struct Response {
  vec3 matte;
  vec3 glossy;
};

Response response_to(Material material, vec3 to_light, float radius) {
  return Response(vec3(max(dot(material.normal, to_light), 0.0) / pi), vec3(0.0));
}

#include "render/lights/lamps.glsl"

layout(location = 0) in vec3 way;

// Multiplied by its alpha.
layout(location = 0) out vec4 colour;

const float floor_albedo = 0.6;

// Lines a pixel wide at whole numbers, which fade as they crowd.
float lines_at(vec2 place, vec2 pixel) {
  vec2 cover = clamp(1.1 - abs(fract(place + 0.5) - 0.5) / pixel, 0.0, 1.0) * (1.0 - smoothstep(0.03, 0.2, pixel));
  return max(cover.x, cover.y);
}

float grid_at(vec3 offset) {
  vec2 level = vec2(dot(offset, backdrop.across), dot(offset, cross(view.studio_up, backdrop.across)));
  vec2 place = level / backdrop.spacing;
  vec2 pixel = sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place)) + 1e-12;
  place += backdrop.eye_on_grid;
  vec3 lines = backdrop.strengths *
               vec3(lines_at(place, pixel), lines_at(0.1 * place, 0.1 * pixel), lines_at(0.01 * place, 0.01 * pixel));
  float near = 1.0 - smoothstep(0.0, backdrop.grid_reach, length(level));
  return max(max(lines.x, lines.y), lines.z) * near * near;
}

// Brightest just under the horizon, where a floor would curve up into the wall.
vec3 usual_backdrop(float rise) {
  vec3 tone = mix(vec3(0.70, 0.715, 0.74), rise < 0.0 ? vec3(0.56, 0.575, 0.605) : vec3(0.40, 0.44, 0.51),
                  smoothstep(0.0, 0.9, abs(rise)));
  return tone * (1.37 * view.studio_light) + floor_albedo / pi * view.ambient;
}

void main() {
  float fall = -dot(way, view.studio_up) * sign(backdrop.height);
  vec3 offset = way * (abs(backdrop.height) / max(fall, 1e-6));
  float lines = grid_at(offset) * step(1e-6, fall);
  vec3 direction = normalize(way);
  vec3 radiance = backdrop.background.r < 0.0 ? usual_backdrop(dot(direction, view.studio_up))
                                              : radiance_shown_as(backdrop.background);
  if (lines_only) {
    colour = vec4(recorded(0.25 * radiance), 1.0) * (0.6 * lines * (1.0 - plain_fog_before(length(offset))));
    return;
  }
  radiance = behind_sky_box(radiance, direction, view.pixel_angle);
  // On a dark ground the lines are light.
  float pale = backdrop.background.r < 0.0 ? 0.0 : 0.2 * (1.0 - smoothstep(0.03, 0.15, luminance(radiance)));
  if (fall > 1e-6 && backdrop.height > 0.0) {
    float lit = unshaded_share(backdrop.shadow_windows, offset, vec3(0.0));
    radiance *= 1.0 - backdrop.shade * (2.0 - lit - openness_at(offset, view.studio_up));
    radiance += floor_albedo * lamplight(Material(view.studio_up), offset, view.studio_up).matte;
  }
  float range = fall > 1e-6 && backdrop.height > 0.0 ? length(offset) : sky_range;
  colour = vec4(recorded(veiled(mix(radiance, 0.15 * radiance + pale, lines), gl_FragCoord.xy, range)), 1.0);
  if (!linear_output) colour.rgb += dither(gl_FragCoord.xy - view.principal_point);
}
