// As RockVertex in rock_meshes.h.
layout(location = 0) in vec4 base_and_tone;
layout(location = 1) in vec4 own_and_diameter;
layout(location = 2) in vec3 rock_normal;
layout(location = 3) in vec2 in_tile;
