#include "features/facades.h"

#include "terrain/tiles/noise.h"

namespace earthrise::features {

model::Material facade(double lit) {
  constexpr int cell = 24;
  constexpr int side = cell * facade_cells;
  // Candela per square metre. Daylight hides it.
  constexpr float room = 3;
  media::Image colour{side, side, {}};
  media::Image surface = colour;
  media::Image glow = colour;
  const auto put = [](media::Image& image, const glm::vec3& value) {
    const glm::u8vec3 bytes(value);
    image.rgba.insert(image.rgba.end(), {bytes.r, bytes.g, bytes.b, 255});
  };

  for (int n = 0; n < side * side; ++n) {
    const glm::ivec2 texel(n % side, n / side);
    const glm::ivec2 within = texel % cell;
    const auto roll = [&](uint32_t seed) { return unit_of(terrain::hash_of({texel / cell, 0}, seed)); };
    const bool is_opening = within.x >= 6 && within.x < 18 && within.y >= 5 && within.y < 17;
    const bool is_glass = is_opening && within.x != 12 && within.y > 5;
    const bool is_sill = within.x >= 5 && within.x < 19 && within.y == 17;
    const bool is_blind = within.y < 2 + static_cast<int>(14 * roll(1) * roll(1));

    glm::vec3 paint(is_sill ? 255 : (within.y == cell - 1 ? 215 : 236));
    if (is_opening)
      paint = is_glass && !is_blind ? glm::vec3(48, 58, 68) * (0.7F + 0.7F * roll(2)) : glm::vec3(165);
    put(colour, paint * (0.96F + 0.04F * unit_of(terrain::hash_of({texel, 1}, 0))));
    put(surface, {255, is_glass ? 30 : 235, 0});
    const glm::vec3 lamp = roll(3) < 0.75F ? glm::vec3(255, 200, 130) : glm::vec3(215, 230, 255);
    put(glow, is_glass && roll(4) < lit ? lamp * (0.35F + 0.65F * roll(5)) : glm::vec3(0));
  }
  return {.texture = std::make_shared<const media::Image>(std::move(colour)),
          .roughness = 1,
          .surface_texture = std::make_shared<const media::Image>(std::move(surface)),
          .emissive = glm::vec3(room),
          .emissive_texture = std::make_shared<const media::Image>(std::move(glow))};
}

}  // namespace earthrise::features
