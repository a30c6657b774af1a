// Surfaces return light as their materials say.

#include <numbers>

#include "studio.h"

namespace earthrise::testing {
namespace {

model::Model ball(const model::Material& material) {
  constexpr uint32_t rings = 24;
  model::Mesh mesh;
  for (uint32_t ring = 0; ring <= rings; ++ring) {
    for (uint32_t sector = 0; sector <= 2 * rings; ++sector) {
      const glm::vec3 normal = up_at({180.0 * ring / rings - 90, 180.0 * sector / rings});
      const auto here = static_cast<uint32_t>(mesh.vertices.size());
      const uint32_t above = here + 2 * rings + 1;
      mesh.vertices.push_back({normal, normal});
      if (ring < rings && sector < 2 * rings)
        mesh.indices.insert(mesh.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
    }
  }
  return {{{.meshes = {0}}}, {mesh}, {material}};
}

std::shared_ptr<const media::Image> one_texel(uint8_t red, uint8_t green, uint8_t blue) {
  return std::make_shared<const media::Image>(media::Image{1, 1, {red, green, blue, 255}});
}

/// On the far side of the Moon at midnight, where the only light is the test's own.
class Materials : public ::testing::Test {
 protected:
  void open(const render::Quality& quality) {
    studio_.emplace(std::vector<std::filesystem::path>(), quality, BodyKind::moon);
    studio_->utc = parse_utc("2026-05-01T17:00:00Z");
    eye_ = studio_->pose({0, 180}, 100, Datum::sea_level, {0, 0, 0});
  }
  /// Directions are north, east and down, which are the eye's axes too.
  void light(std::vector<model::Light> lights) {
    studio_->world.lights = std::make_shared<const world::LightGroups>(world::LightGroups{
        {.members = std::make_shared<const world::LightSet>(world::LightSet{std::move(lights)})}});
  }
  Shot shoot(model::Model model) {
    studio_->world.entities.clear();
    studio_->add(std::move(model), {eye_.to_parent({20, 0, 0}), eye_.parent_from_body});
    return studio_->shoot(view_of(eye_, 6, 32, 32));
  }
  /// How far a white ball, of each kind and roughness, is from vanishing in an even radiance of 1.
  double furnace_error(std::initializer_list<float> roughnesses) {
    double worst = 0;
    for (const float metallic : {0.0F, 1.0F}) {
      for (const float roughness : roughnesses) {
        const Shot shot = shoot(ball({.metallic = metallic, .roughness = roughness}));
        for (int x = 16; x < 30; ++x) {
          const double error = std::abs(shot.light(x, 16).g - 1);
          EXPECT_LT(error, 0.03) << "metallic " << metallic << ", roughness " << roughness << ", column "
                                 << x;
          worst = std::max(worst, error);
        }
      }
    }
    return worst;
  }

  std::optional<Studio> studio_;
  Pose eye_;
};

TEST_F(Materials, AWhiteBallVanishesInAFurnaceOfAmbientLight) {
  open(measuring(high));
  light({{.kind = model::LightKind::ambient, .intensity = std::numbers::pi_v<float>}});
  RecordProperty("worst", std::to_string(furnace_error({0, 0.3F, 0.6F, 1})));
}

TEST_F(Materials, AWhiteBallVanishesInAFurnaceOfManyDistantLamps) {
  // This sums the lobe that lamps and the Sun are shaded with, which the ambient light never uses.
  constexpr int count = 3000;
  std::vector<model::Light> lamps;
  lamps.reserve(count);
  for (int i = 0; i < count; ++i) {
    lamps.push_back({.kind = model::LightKind::directional,
                     .direction = up_at({glm::degrees(std::asin((2 * i + 1.0) / count - 1)), 137.50776 * i}),
                     .intensity = 4 * std::numbers::pi_v<float> / count});
  }
  open(measuring(low));
  light(lamps);
  RecordProperty("worst", std::to_string(furnace_error({0.3F, 0.6F, 1})));
}

TEST_F(Materials, LambertFollowsTheCosineAndANormalMapLeansTheSurface) {
  open(measuring(low));
  // It shines ahead, and comes from 60 degrees to the right.
  light({{.kind = model::LightKind::directional,
          .direction = {0.5, -std::sqrt(0.75), 0},
          .intensity = std::numbers::pi_v<float>}});
  model::Model wall = plate(4, {0.8, 0.8, 0.8, 1});
  for (model::Vertex& vertex : wall.meshes[0].vertices) vertex.uv = {vertex.position.y, vertex.position.z};
  model::Material& material = wall.materials[0];
  material.shading = model::Shading::lambert;
  EXPECT_NEAR(shoot(wall).light(16, 16).g, 0.8 * 0.5, 0.005);
  // By 30 degrees, to the right and then upwards.
  material.normal_texture = one_texel(191, 128, 238);
  EXPECT_NEAR(shoot(wall).light(16, 16).g, 0.8 * std::sqrt(0.75), 0.01);
  light({{.kind = model::LightKind::directional,
          .direction = {0.5, 0, std::sqrt(0.75)},
          .intensity = std::numbers::pi_v<float>}});
  material.normal_texture = one_texel(128, 191, 238);
  EXPECT_NEAR(shoot(wall).light(16, 16).g, 0.8 * std::sqrt(0.75), 0.01);
}

TEST_F(Materials, MapsScaleTheGlowAndTheShareThatIsMirrored) {
  open(measuring(low));
  light({{.kind = model::LightKind::ambient, .intensity = std::numbers::pi_v<float>}});
  model::Model wall = plate(4, {0, 0, 0, 1});
  model::Material& material = wall.materials[0];
  material.roughness = 0.1F;
  EXPECT_NEAR(shoot(wall).light(16, 16).g, 0.04, 0.002);
  // sRGB's 188 is a half.
  material.specular_texture = one_texel(255, 188, 0);
  EXPECT_NEAR(shoot(wall).light(16, 16).g, 0.02, 0.002);
  material.emissive = glm::vec3(500);
  material.emissive_texture = one_texel(255, 188, 0);
  EXPECT_LT(glm::distance(shoot(wall).light(16, 16), {500, 251, 0}), 2);
}

TEST_F(Materials, UnlitShowsItsOwnColourAtEveryPreset) {
  for (const render::Quality& quality : render::qualities) {
    open(quality);
    for (const glm::u8vec3 colour : {glm::u8vec3(240, 120, 10), {30, 60, 90}}) {
      model::Model wall = plate(4);
      wall.materials[0].shading = model::Shading::unlit;
      wall.materials[0].texture = one_texel(colour.r, colour.g, colour.b);
      EXPECT_LT(glm::distance(shoot(wall).colour(16, 16), glm::dvec3(colour)), 2.5) << quality.name;
    }
  }
}

TEST_F(Materials, OnlyWhatIsBrighterThanWhiteHasGlareAndThatFadesWithDistance) {
  open(high);
  studio_->world.environment.exposure.ev = 10;
  model::Model lamp = plate(0.3, {0, 0, 0, 1});
  lamp.materials[0].emissive = glm::vec3(1200);
  EXPECT_EQ(shoot(lamp).colour(22, 16).g, 0);
  lamp.materials[0].emissive *= 200;
  const Shot shot = shoot(lamp);
  EXPECT_GT(shot.colour(22, 16).g, 2 * shot.colour(30, 16).g);
  EXPECT_GT(shot.colour(30, 16).g, 0);
}

TEST(Reflections, AMirrorShowsTheSkyThatIsBehindTheEye) {
  Studio studio({}, measuring(high));
  studio.utc = parse_utc("2026-03-20T17:30:00Z");
  const Pose eye = studio.pose({30, 0}, 100, Datum::sea_level, {60, -20, 0});
  model::Model mirror = plate(4);
  mirror.materials[0].metallic = 1;
  mirror.materials[0].roughness = 0;
  const glm::dvec3 sky =
      studio.shoot(view_of(studio.pose({30, 0}, 100, Datum::sea_level, {240, 20, 0}), 1, 8, 8)).light(4, 4);
  studio.add(mirror, {eye.to_parent({5, 0, 0}), eye.parent_from_body});
  EXPECT_LT(glm::distance(studio.shoot(view_of(eye, 1, 8, 8)).light(4, 4), sky), 0.05 * glm::length(sky));
}

}  // namespace
}  // namespace earthrise::testing
