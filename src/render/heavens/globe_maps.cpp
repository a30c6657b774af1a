#include "render/heavens/globe_maps.h"

#include <fmt/format.h>

#include "media/image_file.h"
#include "media/mipmaps.h"
#include "media/srgb.h"
#include "render/heavens/globe_clouds.h"

namespace earthrise::render {
namespace {

/// The image has more contrast than the Moon has, black gaps, and the shadows of polar craters.
media::Image moon_albedo(const media::Image& image) {
  constexpr float mean_of_image = 0.155F;
  constexpr float flat_share = 0.2F;
  const media::SrgbTables& srgb = media::srgb_tables();
  media::Image map = media::halved(image);
  for (size_t at = 0; at < map.rgba.size(); at += 4) {
    const float relative = glm::mix(srgb.to_linear(map.rgba[at + 1]) / mean_of_image, 1.0F, flat_share);
    std::fill_n(&map.rgba[at], 3, srgb.to_code(relative * static_cast<float>(mean_of_moon_map)));
  }
  return map;
}

/// The image paints the sea by its depth, which cannot be seen from space.
media::Image earth_albedo(media::Image map) {
  constexpr glm::vec3 sea(0.006F, 0.02F, 0.055F);
  constexpr glm::vec3 cloud(0.92F);
  const media::SrgbTables& srgb = media::srgb_tables();
  const GlobeClouds clouds;
  uint8_t* texel = map.rgba.data();
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x, texel += 4) {
      glm::vec3 albedo(srgb.to_linear(texel[0]), srgb.to_linear(texel[1]), srgb.to_linear(texel[2]));
      const bool is_sea = texel[2] > texel[1] + 4 && texel[2] > 2 * texel[0];
      const float desert = glm::clamp(4 * (albedo.r - albedo.b), 0.0F, 1.0F);
      if (is_sea) albedo = glm::mix(sea, albedo, 0.08F);
      const glm::vec2 place = (glm::vec2(x, y) + 0.5F) / glm::vec2(map.width, map.height);
      albedo = glm::mix(albedo, cloud, clouds.cover(place, desert));
      for (int c = 0; c < 3; ++c) texel[c] = srgb.to_code(albedo[c]);
    }
  }
  return map;
}

}  // namespace

media::Image plain_globe_map(BodyKind body) {
  const glm::vec3 albedo =
      body == BodyKind::moon ? glm::vec3(mean_of_moon_map) : glm::vec3(0.25F, 0.27F, 0.3F);
  const media::SrgbTables& srgb = media::srgb_tables();
  return {1, 1, {srgb.to_code(albedo.r), srgb.to_code(albedo.g), srgb.to_code(albedo.b), 255}};
}

media::Image load_globe_map(BodyKind body, Log& log, const std::filesystem::path& folder) {
  const bool is_moon = body == BodyKind::moon;
  auto image = media::read_image(
      folder / (is_moon ? "moon/clementine/clementine.jpg" : "earth/bluemarble/bluemarble.jpg"));
  if (image) return is_moon ? moon_albedo(*image) : earth_albedo(std::move(*image));
  log.warn_once("globe map", fmt::format("{} For the markings of the {}, install marble-qt-data.",
                                         image.error(), (is_moon ? moon : earth).name));
  return plain_globe_map(body);
}

}  // namespace earthrise::render
