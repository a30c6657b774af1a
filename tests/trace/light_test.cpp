// Scenes whose radiance is known in closed form, made of meshes in code.
#include <gtest/gtest.h>

#include <deque>
#include <numbers>

#include "trace/tracer.h"

namespace earthrise::testing {
namespace {
namespace traced_light {

constexpr float pi = std::numbers::pi_v<float>;

/// Its front is towards `across` x `along`.
model::Mesh square(const glm::vec3& middle, const glm::vec3& across, const glm::vec3& along) {
  model::Mesh mesh{.indices = {0, 1, 3, 0, 3, 2}};
  for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
    mesh.vertices.push_back({middle + across * (2 * uv.x - 1) + along * (2 * uv.y - 1),
                             glm::normalize(glm::cross(across, along)), uv});
  return mesh;
}

/// Square to the line of sight, and facing the eye.
model::Mesh wall(float ahead, float half, float right = 0) {
  return square({ahead, right, 0}, {0, 0, half}, {0, half, 0});
}

model::Mesh ball(const glm::vec3& middle) {
  constexpr uint32_t steps = 48;
  model::Mesh mesh;
  for (uint32_t n = 0; n < (steps + 1) * (steps + 1); ++n) {
    const glm::uvec2 step(n % (steps + 1), n / (steps + 1));
    const glm::vec2 angles = glm::vec2(step) * glm::vec2(2 * pi, pi) / float{steps};
    const glm::vec3 normal(std::sin(angles.y) * glm::vec2(std::cos(angles.x), std::sin(angles.x)),
                           -std::cos(angles.y));
    mesh.vertices.push_back({middle + normal, normal});
    if (step.x < steps && step.y < steps)
      mesh.indices.insert(mesh.indices.end(), {n, n + 1, n + steps + 2, n, n + steps + 2, n + steps + 1});
  }
  return mesh;
}

model::Material matte(float albedo) {
  return {.colour = {glm::vec3(albedo), 1}, .shading = model::Shading::lambert};
}

/// The eye is at the origin, and looks along x with y to its right.
class TracedLight : public ::testing::Test {
 protected:
  trace::Figure& add(model::Mesh mesh, const model::Material& material) {
    auto made = std::make_shared<model::Model>();
    made->nodes = {{.meshes = {0}}};
    made->meshes = {std::move(mesh)};
    made->materials = {material};
    const auto label = static_cast<uint32_t>(entities_.size() + 2);
    return subject_.figures.emplace_back(
        trace::Figure{&entities_.emplace_back(world::Entity{.label = label, .model = made})});
  }

  trace::Traced take(double fov, int width, int height, const trace::Options& options) {
    subject_.view = {{}, optics::centred_frustum(fov, width, height), width, height};
    Log log;
    return trace::trace_picture(subject_, options, stop_, log).value();
  }

  /// The mean green radiance.
  double mean(double fov, int samples = 64) {
    const std::vector<float> rgb = take(fov, 16, 16, {samples}).radiance.rgb;
    double sum = 0;
    for (size_t i = 1; i < rgb.size(); i += 3) sum += rgb[i];
    return 3 * sum / static_cast<double>(rgb.size());
  }

  std::deque<world::Entity> entities_;
  trace::Subject subject_;
  std::atomic<bool> stop_ = false;
};

TEST_F(TracedLight, WhiteBallsThatTouchVanishInAFurnace) {
  subject_.lighting.around = [](const glm::vec3&) { return glm::vec3(100); };
  for (const float metallic : {0.0F, 1.0F}) {
    for (const float roughness : {0.0F, 0.3F, 0.6F, 1.0F}) {
      subject_.figures.clear();
      for (const glm::vec3 middle : {glm::vec3(9, -1, 0), {9, 1, 0}, {10.5, 0, 1}, {10.5, 0, -1}})
        add(ball(middle), {.metallic = metallic, .roughness = roughness});
      // The backdrop is black, so this holds only if balls fill the view.
      EXPECT_NEAR(mean(9, 256), 100, 0.7) << "metal " << metallic << ", roughness " << roughness;
    }
  }
}

TEST_F(TracedLight, AClosedGlowingRoomIsAsBrightAsTheSeriesOfItsBounces) {
  for (const float albedo : {0.0F, 0.5F, 0.9F}) {
    subject_.figures.clear();
    model::Material material = matte(albedo);
    material.emissive = glm::vec3(10);
    const glm::mat3 halves(2, 0, 0, 0, 3, 0, 0, 0, 1);
    for (int axis = 0; axis < 3; ++axis) {
      for (const float side : {-1.0F, 1.0F})
        add(square(halves[axis] * side, halves[(axis + 2) % 3] * side, halves[(axis + 1) % 3]), material);
    }
    // Nothing may leak in.
    subject_.lighting.around = [](const glm::vec3&) { return glm::vec3(1e4); };
    EXPECT_NEAR(mean(100) * (1 - albedo), 10, 0.15) << albedo;
  }
}

TEST_F(TracedLight, ASmallStretchedPanelLightsAWallByItsArea) {
  add(wall(5, 50), matte(0.5));
  add(square({0, 0, 0}, {0, 1, 0}, {0, 0, 1}), {.colour = {0, 0, 0, 1}, .emissive = glm::vec3(1e5)});
  entities_.back().pose.position = {-5, 0, 0};
  entities_.back().body_from_model = glm::dmat3(0, 0, 0, 0, 0.1, 0, 0, 0, 0.05);
  EXPECT_NEAR(mean(1, 4), 0.5 / pi * 1e5 * 0.02 / 100, 0.01);
}

TEST_F(TracedLight, APenumbraFollowsTheSegmentOfTheDisc) {
  constexpr float radius = 0.02F;
  add(wall(10, 50), matte(0.5));
  add(wall(-10, 50, -50), matte(0));
  subject_.lighting.discs = {{{-1, 0, 0}, radius, glm::vec3(1000)}};
  constexpr int width = 24;
  const trace::Traced traced = take(6, width, 1, {.samples = 512, .survey = true, .sunlight = true});
  for (size_t x = 0; x < width; ++x) {
    const double right = 10 * std::tan(glm::radians(3.0)) * ((static_cast<double>(x) + 0.5) * 2 / width - 1);
    const double hidden = std::acos(std::clamp(right / 20 / radius, -1.0, 1.0));
    const double share = 1 - (hidden - std::sin(hidden) * std::cos(hidden)) / pi;
    EXPECT_NEAR(traced.radiance.rgb[3 * x] / (0.5 * 1000 / pi), share, 0.015) << x;
    EXPECT_NEAR(traced.sunlight[x], share, 0.1) << x;
  }
}

TEST_F(TracedLight, AMirrorShowsADiscAsBrightAsItIs) {
  add(wall(1, 50), {.metallic = 1, .roughness = 0});
  subject_.lighting.discs = {{{-1, 0, 0}, 0.2F, glm::vec3(1000)}};
  EXPECT_NEAR(mean(2) * pi * std::pow(std::tan(0.2), 2), 1000, 15);
}

TEST_F(TracedLight, MoreLampsThanAreWeighedStillAddUp) {
  add(wall(10, 50), matte(1));
  for (int n = 0; n < 300; ++n)
    subject_.lighting.lamps.push_back(
        {{0, 0, 0}, [n](const glm::vec3&) { return glm::vec3(n % 7 == 0 ? 2 : 0); }});
  EXPECT_NEAR(mean(1, 16), 43 * 2 / pi, 0.3);
}

TEST_F(TracedLight, HolesAndClearSheetsPassSightAndLight) {
  add(wall(10, 50), matte(1));
  subject_.lighting.discs = {{{-1, 0, 0}, 0.001F, glm::vec3(100 * pi)}};
  // The left half is a hole.
  model::Material screen = matte(0);
  screen.texture = std::make_shared<media::Image>(media::Image{2, 1, {9, 9, 9, 0, 9, 9, 9, 255}});
  screen.wrap_u = model::Wrap::clamp;
  screen.opacity = model::Opacity::cutout;
  screen.two_sided = true;
  add(square({5, 0, 0}, {0, 50, 0}, {0, 0, 50}), screen);
  const trace::Traced traced = take(20, 2, 1, {.survey = true});
  EXPECT_NEAR(traced.radiance.rgb[0], 100, 2);
  EXPECT_EQ(traced.radiance.rgb[3], 0);
  EXPECT_EQ(traced.labels, (std::vector<uint32_t>{2, 3}));

  subject_.figures.pop_back();
  add(wall(5, 50), matte(0)).opacity = 0.25;
  EXPECT_NEAR(mean(20), 100 * 0.75 * 0.75, 1.5);
  EXPECT_EQ(take(20, 1, 1, {.survey = true}).labels[0], 2U);
}

TEST_F(TracedLight, TheEyePassesTheBackOfAFaceButLightDoesNot) {
  add(wall(10, 50), matte(1));
  add(square({5, 0, 0}, {0, 50, 0}, {0, 0, 50}), matte(0));
  subject_.lighting.discs = {{{-1, 0, 0}, 0.001F, glm::vec3(100)}};
  const trace::Traced traced = take(20, 1, 1, {.survey = true});
  EXPECT_FLOAT_EQ(traced.range[0], 10);
  EXPECT_EQ(traced.radiance.rgb[0], 0);
}

TEST_F(TracedLight, RowsAreCountedAndAStopGivesNothing) {
  add(wall(10, 50), matte(1));
  std::vector<size_t> told;
  take(20, 2, 3, {.on_row = [&](size_t rows) { told.push_back(rows); }});
  EXPECT_EQ(told, (std::vector<size_t>{1, 2, 3}));
  stop_ = true;
  EXPECT_THROW(take(20, 2, 3, {}), std::bad_optional_access);
}

}  // namespace traced_light
}  // namespace
}  // namespace earthrise::testing
