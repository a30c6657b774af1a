// What lit_vertex.glsl hands to lit_fragment.glsl. Define VARYING as `in` or `out` first.
// The haze's transmittance and the 1/pi of a Lambert surface are folded into the light. It is sampled at centroids,
// since at the edge of a sliver it would otherwise be extrapolated far out of range.

layout(location = 0) VARYING vec2 uv;
layout(location = 1) centroid VARYING vec3 sunlight;
layout(location = 2) centroid VARYING vec3 sky_light;
// The sheen is the sky's reflection in calm water, as a multiple of `sky_light`.
layout(location = 3) centroid VARYING vec4 glow_and_sheen;
// In the tangent frame, and then 1. Mesa's software driver corrects centroids for perspective as if they were pixel
// centres, which scales them all wrongly on slivers at the horizon; dividing by the 1 undoes that.
layout(location = 4) centroid VARYING vec4 to_sun_and_one;
