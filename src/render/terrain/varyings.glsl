// What terrain.vert hands to terrain.frag. Define VARYING as `in` or `out` first.
// Most is sampled at centroids, since at the edge of a sliver it would otherwise be extrapolated far out of
// range.

layout(location = 0) VARYING vec2 uv;
layout(location = 1) VARYING vec2 detail_uv;
// The offset, and then 1. Mesa's software driver corrects centroids for perspective as if they were pixel
// centres, which scales them all wrongly on slivers at the horizon; dividing by the 1 undoes that.
layout(location = 2) centroid VARYING vec4 offset_and_one;
// Kilometres above `planet_radius`. From orbit a triangle sags far below the ground that it stands for.
layout(location = 3) centroid VARYING float true_height;

// As in Setting, unless the air is worked out for each pixel.
layout(location = 4) centroid VARYING vec3 vertex_key;
layout(location = 5) centroid VARYING vec3 vertex_sky;
layout(location = 6) centroid VARYING vec4 vertex_glow_and_sheen;
layout(location = 7) centroid VARYING vec3 vertex_transmittance;
layout(location = 8) centroid VARYING vec3 vertex_to_key;
layout(location = 9) centroid VARYING vec3 vertex_to_eye;

// The offset at the pixel's centre, whose derivatives lie in the triangle.
layout(location = 12) VARYING vec3 in_facet;
