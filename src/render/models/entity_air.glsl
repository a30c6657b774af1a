// The layout of EntityAir's table. The texels of an entity hold the key light, the sky's light and the haze's glow,
// and their alphas together its transmittance.

const uint entities_in_row = 256;
const uint texels_for_each = 3;
