// The mipmap of a 256-texel texture. It lies between those of the pixel's long and short sides, which keeps
// ground seen at a slant sharp without anisotropic filtering, which software drivers cannot afford.
float mipmap_for(vec2 at) {
  vec2 across = dFdx(at) * 256.0;
  vec2 down = dFdy(at) * 256.0;
  float area = abs(across.x * down.y - across.y * down.x);
  return 0.5 * log2(area + 0.08 * (dot(across, across) + dot(down, down)));
}
