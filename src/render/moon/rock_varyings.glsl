// What rock.vert hands to rock.frag. Define VARYING as `in` or `out` first.

layout(location = 0) VARYING vec3 offset;
layout(location = 1) centroid VARYING vec3 normal;
// Metres from the ground under its middle, and across it.
layout(location = 2) VARYING vec4 own;
layout(location = 3) flat VARYING vec3 albedo;
// For white: the radiance that all but the key light and lamps give.
layout(location = 4) centroid VARYING vec3 ambient;
// Degrees over the terrain's skyline, and diameters over the shadows of other rocks.
layout(location = 5) VARYING vec2 clearances;
