#include "terrain/tiles/land_cover.h"

#include "core/luminance.h"

namespace earthrise::terrain {
namespace {

float ramp(float from, float to, float value) {
  return std::min(std::max((value - from) / (to - from), 0.0F), 1.0F);
}

glm::vec3 blend(const glm::vec3& a, const glm::vec3& b, float share) { return a + (b - a) * share; }

/// The sRGB curve, to within 0.002.
glm::vec3 to_linear(const glm::vec3& c) { return c * (c * (c * 0.305306F + 0.682171F) + 0.012523F); }

/// Imagery is published brighter than the ground is, and that of the Moon far brighter.
glm::vec3 albedo_of(BodyKind body, const glm::vec3& image) {
  return image * (body == BodyKind::moon ? 0.3F : 0.5F + 0.3F * image.b);
}

/// Imagery gives way only when it is both coarse in itself and much magnified, so that from orbit it is all
/// there is.
float imagery_share(const Site& site) {
  const float coarse = ramp(6.5F, 9.5F, site.imagery.log_resolution);
  const float magnified = ramp(1.5F, 5.5F, site.imagery.log_resolution - site.log_texel);
  return site.imagery.alpha * (1 - coarse * magnified);
}

struct Climate {
  float tree_line;
  float snow_line;
  /// From 0 in a desert to 1 where forest grows.
  float moisture;
  glm::vec3 soil;
};

Climate climate_of(const Site& site, const glm::vec3& image) {
  const float cold = site.latitude < 0 ? -1.12F * site.latitude : site.latitude;
  Climate climate{3900 - 1950 * ramp(28, 46, cold) - 2150 * ramp(48, 71, cold),
                  5500 - 3050 * ramp(28, 47, cold) - 2700 * ramp(50, 79, cold),
                  1 - 0.4F * ramp(12, 20, cold) * ramp(34, 27, cold),
                  {0.24F, 0.19F, 0.12F}};
  // Imagery that shows the sea, as coarse imagery does along a coast, says nothing about the land.
  const float trust = site.imagery.alpha * ramp(1.3F, 0.9F, image.b / (image.g + 1e-3F));
  const float brightness = luminance(image);
  const float green = ramp(1.35F, 0.8F, image.r / (image.g + 1e-3F)) * ramp(0.3F, 0.1F, brightness);
  climate.moisture += (green - climate.moisture) * trust;
  climate.soil = blend(climate.soil, albedo_of(BodyKind::earth, image),
                       trust * (1 - green) * ramp(0.6F, 0.45F, brightness));
  const float ice_sheet = site.imagery.alpha * ramp(0.45F, 0.7F, image.b) * ramp(55, 62, cold);
  climate.snow_line -= 3000 * ice_sheet;
  climate.tree_line = std::min(climate.tree_line, climate.snow_line - 400);
  return climate;
}

glm::vec3 albedo_of(GroundKind kind, const Site& site) {
  constexpr std::array<glm::vec3, 6> albedos{{{0.08F, 0.12F, 0.035F},
                                              {0.17F, 0.115F, 0.07F},
                                              {0.4F, 0.29F, 0.17F},
                                              {0.72F, 0.745F, 0.79F},
                                              {0.27F, 0.265F, 0.25F},
                                              {0.07F, 0.07F, 0.073F}}};
  const float uneven = kind < GroundKind::snow ? 1.0F : 0.3F;
  return albedos.at(static_cast<size_t>(kind)) *
         (1.0F + uneven * (glm::vec3(0.04F, 0.05F, 0.07F) * site.patches + 0.05F * site.grain));
}

LandCover earth_cover(const Site& site, const glm::vec3& image) {
  constexpr glm::vec3 conifers(0.016F, 0.031F, 0.013F);
  constexpr glm::vec3 broadleaves(0.036F, 0.062F, 0.018F);
  constexpr glm::vec3 meadow(0.085F, 0.125F, 0.035F);
  constexpr glm::vec3 dry_grass(0.17F, 0.16F, 0.07F);
  constexpr glm::vec3 scree(0.12F, 0.112F, 0.092F);
  constexpr glm::vec3 cliff(0.064F, 0.062F, 0.052F);
  constexpr glm::vec3 snow(0.72F, 0.745F, 0.79F);

  const Climate climate = climate_of(site, image);
  // A large texel holds some of each side of a boundary.
  const float sharpness = 1 / (1 + 2.5F * std::max(site.log_texel - 5.5F, 0.0F));
  // Shaded slopes keep their snow, and are as cold as ground further up.
  const float over_trees =
      site.height - climate.tree_line + 70 * site.patches + 45 * site.grain + 120 * site.poleward;
  const float over_snow = site.height - climate.snow_line + 70 * site.patches + 70 * site.grain +
                          420 * site.poleward + 1100 * site.hollow - 260 * site.ribs * (0.15F + site.slope);

  glm::vec3 albedo =
      blend(meadow, dry_grass, ramp(-1.5F, 3, site.grain + 1.5F * ramp(-200, 300, over_trees)));
  albedo = blend(climate.soil, albedo, ramp(0.1F, 0.65F, climate.moisture + 0.07F * site.patches));
  const float barren = ramp(150, 420, over_trees + 250 * site.slope);
  albedo = blend(albedo, scree, barren);

  // Forest keeps to the slopes where the level ground is worth clearing.
  const float woods = 0.8F * site.patches + 0.55F * site.grain + 4.5F * (climate.moisture - 1) - 0.1F +
                      3 * ramp(0.04F, 0.22F, site.slope - std::min(site.hollow, 0.0F)) +
                      1.5F * ramp(-1300, -700, over_trees);
  const Use& use = site.use;
  const float wild = ramp(-0.15F, 0.15F, woods * sharpness) * ramp(50, -70, over_trees * sharpness);
  const float forest =
      std::max(wild * (1 - use.surfaced), use.planted) * ramp(0.7F, 0.3F, use.cleared + 0.1F * site.grain);
  float evergreen =
      ramp(-2100, -500, over_trees + 260 * site.grain + 900 * site.poleward + 900 * site.hollow);
  if (use.stand != nullptr) evergreen = use.stand->conifers.value_or(evergreen);
  if (use.surfaced > 0) albedo = blend(albedo, albedo_of(use.kind, site), use.surfaced);
  const glm::vec3 stand = 1.0F + glm::vec3(0.17F, 0.1F, 0.03F) * (site.patches + 0.6F * site.grain);
  albedo = blend(albedo, blend(broadleaves, conifers, evergreen) * stand, forest);

  const float steepness =
      site.slope * (1 + 0.21F * site.ribs) + 0.09F * site.grain - 0.45F * site.hollow + 0.22F * barren;
  const float rock = ramp(0.92F, 1.12F, steepness);
  albedo = blend(albedo, cliff, rock) *
           (1 + (0.08F + 0.08F * barren) * site.grain - 0.12F * site.ribs * site.slope - 0.35F * site.hollow);

  const float holds_snow = 1.0F + 0.4F * ramp(0, 1800, over_snow);
  const float snowy =
      ramp(-25, 25, over_snow * sharpness) * ramp(holds_snow + 0.07F, holds_snow - 0.07F, steepness);
  const float stony = std::max(rock, barren);
  return {blend(albedo, snow, snowy), 0.5F + 0.5F * (stony - forest * (1 - stony)) * (1 - snowy),
          (1 - 0.75F * snowy) * (use.kind > GroundKind::soil ? 1 - 0.6F * use.surfaced * (1 - forest) : 1),
          forest * (1 - stony * (1 - use.planted)) * (1 - snowy), evergreen};
}

LandCover moon_cover(const Site& site, const glm::vec3& image) {
  constexpr glm::vec3 regolith(0.135F, 0.128F, 0.12F);
  // Steep slopes shed their weathered dust, and are brighter.
  const float tone = 1 + 0.035F * site.patches + 0.04F * site.grain + 0.3F * ramp(0.3F, 0.65F, site.slope);
  return {blend(regolith, image, site.imagery.alpha) * tone, 0.5F + 0.2F * ramp(0.45F, 0.75F, site.slope),
          0.66F};
}

}  // namespace

LandCover land_cover(BodyKind body, const Site& site) {
  const bool lunar = body == BodyKind::moon;
  const glm::vec3 image = to_linear(site.imagery.colour);
  const LandCover made_up = lunar ? moon_cover(site, albedo_of(body, image)) : earth_cover(site, image);
  const float share = imagery_share(site);
  if (share == 0) return made_up;
  // Real imagery has the trees and stones already, down to its own resolution.
  const float strength =
      0.66F * ramp(-1, 3, site.imagery.log_resolution) * ramp(0.8F, 0.4F, luminance(image));
  // Wild trees grow only where it is dark and green.
  const float wooded = std::max(ramp(0.12F, 0.07F, luminance(image)) *
                                    ramp(1.0F, 1.15F, image.g / (std::max(image.r, image.b) + 1e-4F)),
                                site.use.planted);
  return {blend(made_up.albedo, albedo_of(body, image), share), made_up.kind,
          glm::mix(made_up.strength, strength, share),
          glm::mix(made_up.forest, wooded * (1 - site.use.cleared), share), made_up.conifers};
}

float shallowness(const Site& site) {
  if (site.use.lake > 0) return 0.6F * ramp(18, 0, site.use.offshore);
  return site.height < -1e-3F ? ramp(-12, 0, site.height) : 0;
}

glm::vec3 sea_colour(const Site& site) {
  constexpr glm::vec3 lake(0.007F, 0.02F, 0.021F);
  constexpr glm::vec3 sand(0.2F, 0.19F, 0.13F);
  // For each metre of depth, down and up again.
  constexpr glm::vec3 absorbed(0.9F, 0.27F, 0.24F);
  constexpr glm::vec3 coastal(0.008F, 0.03F, 0.04F);
  constexpr glm::vec3 deep(0.003F, 0.011F, 0.032F);
  glm::vec3 made_up = site.use.lake > 0 ? lake : blend(coastal, deep, std::sqrt(ramp(0, -300, site.height)));
  if (const float shallow = shallowness(site); shallow > 0)
    made_up += sand * shallow * glm::exp(absorbed * (12 * (shallow - 1)));
  made_up *= 1 + 0.04F * site.patches;
  return blend(made_up, albedo_of(BodyKind::earth, to_linear(site.imagery.colour)), imagery_share(site));
}

}  // namespace earthrise::terrain
