// As RockVertex starts, in rock_meshes.h.
layout(location = 0) in vec4 base_and_tone;
layout(location = 1) in vec4 own_and_diameter;
